find_package(assimp REQUIRED)
find_package(glm REQUIRED)
find_package(GTest REQUIRED)
find_package(meshoptimizer REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(myriad_test_support STATIC ${sources})
target_include_directories(myriad_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(myriad_test_support PUBLIC myriad_apps GTest::gtest_main)
target_compile_definitions(myriad_test_support PRIVATE MYRIAD_SHARED_MODELS="${PROJECT_SOURCE_DIR}/../shared/models")

# An executable of the tests in the folders named.
function(myriad_add_tests name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE myriad_test_support)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

myriad_add_tests(myriad_cpu_tests animation api apps builder core format import scene streaming)
target_sources(myriad_cpu_tests PRIVATE api/from_c.c)
target_link_libraries(myriad_cpu_tests PRIVATE assimp::assimp meshoptimizer::meshoptimizer)

# These need a Vulkan device and the validation layers. They find the CLI beside themselves.
myriad_add_tests(myriad_gpu_tests cli render)
myriad_add_shaders(myriad_gpu_tests render/decode.comp)
add_dependencies(myriad_gpu_tests myriad)

# These drive the viewer's window, on an X server of their own. They need Xvfb and xdotool on the path.
if(TARGET myriad_viewer)
  find_library(MYRIAD_XCB xcb REQUIRED)
  myriad_add_tests(myriad_viewer_tests viewer)
  target_link_libraries(myriad_viewer_tests PRIVATE ${MYRIAD_XCB})
  add_dependencies(myriad_viewer_tests myriad)
endif()
