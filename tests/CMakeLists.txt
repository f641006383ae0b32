find_package(embree 4 REQUIRED)
find_package(glm REQUIRED)
find_package(GTest REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
include(GoogleTest)

# The tests' own code takes far longer to optimise than to run.
string(REPLACE -O2 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(myriad_test_support STATIC ${sources})
target_include_directories(myriad_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(myriad_test_support PUBLIC myriad_apps GTest::gtest_main)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS MYRIAD_SHARED_MODELS="${PROJECT_SOURCE_DIR}/../shared/models")
set_source_files_properties(support/samples.cpp PROPERTIES
  COMPILE_DEFINITIONS MYRIAD_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/format")
myriad_precompile(myriad_test_support myriad_test_support gtest/gtest.h)

add_executable(myriad_write_samples samples/write.cpp)
target_link_libraries(myriad_write_samples PRIVATE myriad_test_support)
myriad_precompile(myriad_write_samples myriad_test_support)

# An executable of the tests in the folders named. Each that `filter` matches is a test of ctest's.
function(myriad_add_tests name filter)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE myriad_test_support)
  myriad_precompile(${name} myriad_test_support)
  # Each file of tests lies in `namespace test::this_file`, which a unity build names anew for each.
  set_target_properties(${name} PROPERTIES UNITY_BUILD_UNIQUE_ID this_file)
  gtest_discover_tests(${name} TEST_FILTER ${filter} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 600)
endfunction()

# Runs some of the GPU tests again, in one process, with one variable set.
function(myriad_repeat_tests name setting)
  string(JOIN : filter ${ARGN})
  add_test(NAME ${name} COMMAND myriad_gpu_tests --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT ${setting} COST 500 TIMEOUT 1200)
endfunction()

myriad_add_tests(myriad_cpu_tests * animation api apps blocks builder core format import scene streaming)
target_sources(myriad_cpu_tests PRIVATE api/from_c.c)
set_source_files_properties(api/from_c.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(apps/export_test.cpp PROPERTIES
  COMPILE_DEFINITIONS MYRIAD_VALIDATE_GLTF="${CMAKE_CURRENT_SOURCE_DIR}/support/validate_gltf.cjs")
set_source_files_properties(api/spirv_test.cpp PROPERTIES
  COMPILE_DEFINITIONS MYRIAD_SPIRV_FOLDER="${PROJECT_BINARY_DIR}/src/myriad_runtime_spirv")
target_link_libraries(myriad_cpu_tests PRIVATE meshoptimizer::meshoptimizer)
set_source_files_properties(import/readings_test.cpp PROPERTIES
  COMPILE_DEFINITIONS MYRIAD_READINGS="${CMAKE_CURRENT_SOURCE_DIR}/import/readings.tsv")

# These need a Vulkan device and the validation layers. They find the CLI beside themselves.
# A suite runs in one process, to share its pipelines. Not so those that start the CLI, or skip without real models.
set(lone_tests Cli.*:CliFiles.*:CliRender.*:Real*)
myriad_add_tests(myriad_gpu_tests ${lone_tests} cli headless render)
file(GENERATE OUTPUT gpu_suites.cmake CONTENT "set(program [[$<TARGET_FILE:myriad_gpu_tests>]])
set(filter -${lone_tests})
include([[${CMAKE_CURRENT_SOURCE_DIR}/add_suites.cmake]])
")
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/gpu_suites.cmake)
myriad_add_materials(myriad_gpu_tests render/probe.glsl SHAPING render/flag.glsl)
myriad_add_shaders(myriad_gpu_tests render/decode.comp render/precise.comp)
target_link_libraries(myriad_gpu_tests PRIVATE embree OpenEXR::OpenEXR PNG::PNG)
add_dependencies(myriad_gpu_tests myriad myriad_bench_foliage)

# One test of each feature runs again, on a device that has only what the mobile tier needs.
myriad_repeat_tests(Mobile.CallOrders MYRIAD_TIER=mobile CallOrders.Stay*)
myriad_repeat_tests(Mobile.Features MYRIAD_TIER=mobile Headless.GivesEachView*
  Engine.SharesItsDepth* Engine.ShadesWithItsOwn* Occlusion.ChangesNoDepthAtOddSizes *Paint.LayersItsDecals*
  *Materials.CutOutSurfaces* Plants.Topple* Plants.LookAlike* Poses.TurnNormals* Rays.FollowChanges*
  StreamedRoom.HasNoHolesFromAColdStart* *Blending.OrdersDozens* *Blending.ShowsARed* *Blending.IsRightAt*/3
  RightMixtures.* *Batches.Equal*/deferred *Batches.Equal*/forward Batches.Take* Batches.AreSplitUnder*
  *ClipPlanes.Keep*/deferred *Shaping.Matches*/deferred BlendedOutput.*
  *Glass.Shifts*/1 *Shade.OfAPoint*/0 *Shade.HidesTheSky*/1 *LinearLight.Follows*/1)

# The same for mesh shaders, which lavapipe has but is not given by default.
myriad_repeat_tests(Meshes.Features MYRIAD_TIER=meshes *Batches.Equal*/hardware Rasterisers.AgreeOnWhich* Rasterisers.LeaveNo*
  *Materials.CutOutSurfaces*/hardware *Materials.LayFiveMaps*/hardware *Shaping.Matches*/hardware)

# The tests of cracks and of large worlds run again, on the shaders that MoltenVK would get.
myriad_repeat_tests(Metal.Cracks MYRIAD_AS_MOLTENVK=1 PreciseArithmetic.*
  Rasterisers.LeaveNo* GpuScene.DoesNotJitter* RightPictures.ALargeAndASmall* *Skinning.HoweverWild*/0)

# These drive the viewer's window, on an X server of their own. They need Xvfb and xdotool on the path.
if(TARGET myriad_viewer)
  find_library(MYRIAD_XCB xcb REQUIRED)
  myriad_add_tests(myriad_viewer_tests * viewer)
  target_link_libraries(myriad_viewer_tests PRIVATE ${MYRIAD_XCB})
  add_dependencies(myriad_viewer_tests myriad)
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME Bench.Suite COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/suite_test.py)
  set_tests_properties(Bench.Suite PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/suite)
endif()

add_test(NAME Tools.Abi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/abi_test.sh)

add_subdirectory(package)

# tools/fuzz.sh builds these, with Clang. This only tells editors and lint how to read them.
file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_library(myriad_fuzz_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(myriad_fuzz_sources PRIVATE myriad_test_support)
myriad_precompile(myriad_fuzz_sources myriad_test_support)
