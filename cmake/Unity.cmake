# myriad_unite(TARGET)
#
# With CMAKE_UNITY_BUILD, compiles the C++ files of each of TARGET's folders as a few large units. Most of a file's
# time goes on templates that its neighbours instantiate too.
#
# Two files share a unit only if neither uses a name that the other keeps private, so each means what it does alone,
# and nobody has to think of units when naming things. This reads the files as clang-format lays them out.

set(MYRIAD_UNIT_FILES 20)

# Sets `private` to the names that `file` declares in an unnamed namespace or with `using`, `words` to all that it
# uses other than as members, and `scope` to a digest of whatever changes the meaning of the code that follows it.
function(myriad_scan_names file)
  file(READ ${file} code)
  string(REGEX REPLACE "//[^\n]*|\"[^\"\n]*\"|[][;\\\\]" " " code "\n${code}")

  string(REGEX MATCHALL "\n(using namespace|using enum|#define) [^\n]*" scope "${code}")
  string(MD5 scope "${scope}")

  set(private)
  set(is_private OFF)
  string(REGEX MATCHALL "\n[^ \n#][^\n]*" lines "${code}")
  foreach(line IN LISTS lines)
    if(line MATCHES "^\n(namespace {|}  )")
      string(COMPARE EQUAL "${CMAKE_MATCH_1}" "namespace {" is_private)
    elseif(line MATCHES "^\n(using namespace|using enum|template|static_assert|[A-Z_]+\\()")
      continue()
    elseif(line MATCHES "^\nusing [A-Za-z0-9_:]*::([A-Za-z0-9_]+) ")
      list(APPEND private ${CMAKE_MATCH_1})
    elseif(is_private AND line MATCHES "^\n(class|struct|enum class|enum) ([A-Za-z0-9_]+)")
      list(APPEND private ${CMAKE_MATCH_2})
    elseif((is_private OR line MATCHES "^\nusing") AND line MATCHES "([A-Za-z_][A-Za-z0-9_]*) *([=({]|$)")
      list(APPEND private ${CMAKE_MATCH_1})
    endif()
  endforeach()

  string(REGEX REPLACE "(\\.|->|std::|glm::)[A-Za-z0-9_]+" "" code "${code}")
  string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*" words "${code}")
  list(REMOVE_DUPLICATES words)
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
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
endfunction()
