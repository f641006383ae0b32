# The steps of an install that carries its dependencies, in the order that they run. Install.cmake includes it.

install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")

# Dear ImGui may link a version of SDL 2 that opens SDL 3 as it is loaded, and aborts without it.
if(TARGET myriad_viewer)
  find_package(SDL3 CONFIG QUIET NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
  if(TARGET SDL3::SDL3-shared)
    install(IMPORTED_RUNTIME_ARTIFACTS SDL3::SDL3-shared ${dependency_set} LIBRARY DESTINATION ${private_folder})
  endif()
endif()

set(prefixes)
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  file(REAL_PATH ${prefix} real)
  list(APPEND prefixes ${prefix} ${real})
  if(IS_DIRECTORY ${prefix}/conda-meta)
    set(environment ${prefix})
  endif()
endforeach()
list(TRANSFORM prefixes REPLACE "[][+.*?()^$|]" "\\\\\\0")
list(TRANSFORM prefixes REPLACE ".+" "^\\0/")
install(RUNTIME_DEPENDENCY_SET dependencies POST_INCLUDE_REGEXES ${prefixes} POST_EXCLUDE_REGEXES .
  LIBRARY DESTINATION ${private_folder})

if(NOT MYRIAD_PORTABLE OR NOT DEFINED environment)
  install(CODE "message(WARNING \"Add the licences of the libraries in ${private_folder} before you ship them\")")
  return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_program(MYRIAD_PATCHELF patchelf REQUIRED)

# What is compiled in, and so shows in no list of libraries.
set(built_in libstdc++.so.6 include/glm/glm.hpp include/nlohmann/json.hpp include/vulkan/vulkan.h include/xxhash.h)
set(builder)
if(MYRIAD_BUILDER)
  list(APPEND built_in include/fast_float/fast_float.h)
  set(builder "\"\${top}/${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:myriad_builder${MYRIAD_SHARED_SUFFIX}>\"")
endif()
if(TARGET myriad)
  list(APPEND built_in include/CLI/CLI.hpp)
endif()
list(JOIN built_in " " built_in)

install(CODE "
  set(top \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
  file(GLOB libraries RELATIVE \"\${top}/${private_folder}\" \"\${top}/${private_folder}/*\")
  list(FILTER libraries EXCLUDE REGEX -myriad)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${Python3_EXECUTABLE}]] [[${CMAKE_CURRENT_LIST_DIR}/licences.py]]
    [[${environment}]] \"\${top}/${CMAKE_INSTALL_DOCDIR}/licences\" \${libraries} ${built_in})
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${Python3_EXECUTABLE}]] [[${CMAKE_CURRENT_LIST_DIR}/relocate.py]]
    --environment [[${environment}]] --patchelf [[${MYRIAD_PATCHELF}]] --strip [[${CMAKE_STRIP}]]
    \"\${top}/${private_folder}\" ${builder})")
