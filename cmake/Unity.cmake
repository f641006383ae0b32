# myriad_unite(TARGET)
#
# With CMAKE_UNITY_BUILD, compiles the C++ files of each of TARGET's folders as a few large units. Most of a file's
# time goes on templates that its neighbours instantiate too.
#
# Two files share a unit only if neither uses, or gets from a header, a name that the other keeps private. So each
# means what it does alone, and nobody has to think of units when naming things. This reads the files as clang-format
# lays them out. SKIP_UNITY_BUILD_INCLUSION keeps out a file that it misjudges.

set(MYRIAD_UNIT_FILES 20)

# A file that is edited after this stamp leaves its unit, so that it is quick to compile from then on.
set(MYRIAD_UNITY_STAMP ${PROJECT_BINARY_DIR}/unity.stamp)
if(CMAKE_UNITY_BUILD)
  if(NOT EXISTS ${MYRIAD_UNITY_STAMP})
    file(TOUCH ${MYRIAD_UNITY_STAMP})
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${MYRIAD_UNITY_STAMP})
endif()

# Sets `code` to a file's text without comments, strings, or what CMake's lists would trip on; and `includes` to the
# project's headers that it names.
function(myriad_read_code file)
  file(READ ${file} code)
  string(REGEX MATCHALL "#include \"[^\"]*\\.h" includes "${code}")
  list(TRANSFORM includes REPLACE ".*\"" "")
  string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"|[][;\\\\]" " " code "\n${code}")
  return(PROPAGATE code includes)
endfunction()

# Sets `private` to the names that `code` declares in an unnamed namespace or with `using`, and `public` to the others
# that it declares outside any class or function.
function(myriad_find_declared code)
  set(private "")
  set(public "")
  set(kind public)
  string(REGEX MATCHALL "\n[^ \n#][^\n]*" lines "${code}")
  foreach(line IN LISTS lines)
    if(line MATCHES "^\nnamespace {")
      set(kind private)
    elseif(line MATCHES "^\n}  ")
      set(kind public)
    elseif(line MATCHES "^\n(namespace [a-z:]* {|using namespace|using enum|template|static_assert|[A-Z_]+\\()")
      continue()
    elseif(line MATCHES "^\nusing ([A-Za-z0-9_:]*::)?([A-Za-z0-9_]+) ")
      list(APPEND private ${CMAKE_MATCH_2})
    elseif(line MATCHES "^\n(class|struct|enum class|enum) ([A-Za-z0-9_]+)")
      list(APPEND ${kind} ${CMAKE_MATCH_2})
    elseif(line MATCHES "([A-Za-z_][A-Za-z0-9_]*) *([=({]|$)")
      list(APPEND ${kind} ${CMAKE_MATCH_1})
    endif()
  endforeach()
  return(PROPAGATE private public)
endfunction()

# Adds to `words` the names that these headers declare, and those that they include. Each is read once.
function(myriad_add_header_names)
  set(all ${words})
  foreach(header IN LISTS ARGN)
    foreach(root src apps tests)
      set(file ${PROJECT_SOURCE_DIR}/${root}/${header})
      get_property(words GLOBAL PROPERTY MYRIAD_NAMES_${file})
      if(NOT words AND EXISTS ${file})
        myriad_read_code(${file})
        myriad_find_declared("${code}")
        set(words ${private} ${public})
        myriad_add_header_names(${includes})
        set_property(GLOBAL PROPERTY MYRIAD_NAMES_${file} ${words})
      endif()
      list(APPEND all ${words})
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(words ${all} PARENT_SCOPE)
endfunction()

# Sets `private` as above, `words` to the names that `file` uses other than as members or gets from headers, and
# `scope` to a digest of whatever changes the meaning of the code that follows it.
function(myriad_scan_names file)
  myriad_read_code(${file})
  myriad_find_declared("${code}")

  string(REGEX MATCHALL "\n(using namespace|using enum|#define) [^\n]*" scope "${code}")
  string(MD5 scope "${scope}")

  string(REGEX REPLACE "(\\.|->|std::|glm::)[A-Za-z0-9_]+" "" code "${code}")
  string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*" words "${code}")
  myriad_add_header_names(${includes})
  return(PROPAGATE private words scope)
endfunction()

# Sets `found` to whether the lists named have an item in common.
function(myriad_lists_meet few many)
  set(found OFF)
  foreach(item IN LISTS ${few})
    if(item IN_LIST ${many})
      set(found ON)
    endif()
  endforeach()
  return(PROPAGATE found)
endfunction()

function(myriad_unite target)
  if(NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(files ${target} SOURCES)
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  foreach(file IN LISTS files)
    myriad_scan_names(${file})
    file(RELATIVE_PATH folder ${CMAKE_CURRENT_SOURCE_DIR} ${file})
    string(REGEX MATCH "^[a-z_0-9]+" folder ${folder})
    string(SUBSTRING ${scope} 0 4 scope)
    foreach(number RANGE 1 1000)
      set(unit ${folder}_${scope}_${number})
      list(LENGTH ${unit}_files count)
      myriad_lists_meet(private ${unit}_words)
      if(NOT found)
        myriad_lists_meet(${unit}_private words)
      endif()
      if(NOT found AND count LESS MYRIAD_UNIT_FILES)
        break()
      endif()
    endforeach()
    list(APPEND ${unit}_files ${file})
    list(APPEND ${unit}_private ${private})
    list(APPEND ${unit}_words ${words})
    if(${MYRIAD_UNITY_STAMP} IS_NEWER_THAN ${file})
      set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
endfunction()
