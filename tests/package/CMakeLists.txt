find_package(PNG REQUIRED)

add_executable(myriad_check_picture check_picture.cpp traced_stage.cpp)
target_include_directories(myriad_check_picture PRIVATE ..)
target_link_libraries(myriad_check_picture PRIVATE glm::glm-header-only PNG::PNG)

add_executable(myriad_check_files check_files.cpp)
target_include_directories(myriad_check_files PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(myriad_check_files PRIVATE myriad::runtime)
add_test(NAME Files.TakeUtf8Paths COMMAND myriad_check_files)

# The tests build these against the package. Here they only get commands, for lint and for editors.
set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB_RECURSE c_sources CONFIGURE_DEPENDS tool/*.c ${examples}/*.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS tool/*.cpp ${examples}/*.cpp)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${examples}/*.vert ${examples}/*.frag)
list(FILTER sources EXCLUDE REGEX "/examples/(engine|game)/")
list(FILTER shaders EXCLUDE REGEX "/examples/engine/")
add_library(myriad_hosts OBJECT EXCLUDE_FROM_ALL ${c_sources} ${sources})
set_target_properties(myriad_hosts PROPERTIES UNITY_BUILD OFF)
target_include_directories(myriad_hosts PRIVATE ${examples})
target_link_libraries(myriad_hosts PRIVATE myriad_test_support)
myriad_add_shaders(myriad_hosts ${shaders})
myriad_precompile(myriad_hosts myriad_test_support)
set_source_files_properties(${c_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# The same for the engine and the game, whose own files find this build in place of a package. The bundle uses it too.
file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/myriad-config.cmake CONTENT "")
file(CONFIGURE OUTPUT ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/myriad-config-version.cmake CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
add_subdirectory(${examples}/engine ${PROJECT_BINARY_DIR}/examples/engine EXCLUDE_FROM_ALL)
if(TARGET myriad_viewer)
  add_subdirectory(${examples}/game ${PROJECT_BINARY_DIR}/examples/game EXCLUDE_FROM_ALL)
endif()

# A library that was built with a sanitizer does not link to a host that was not.
if(MYRIAD_INSTALL AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_test(NAME Package.Archive COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/archive.sh ${PROJECT_BINARY_DIR})
  add_test(NAME Package.FetchContent COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetch_content.sh ${PROJECT_BINARY_DIR})
  # They are the longest, so they start first.
  set_tests_properties(Package.Archive Package.FetchContent PROPERTIES COST 1000 TIMEOUT 900)
  if(TARGET myriad_viewer)
    add_test(NAME Package.Game COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/game.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(Package.Game PROPERTIES COST 1000 TIMEOUT 900)
  endif()
endif()
