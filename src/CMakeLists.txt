myriad_find_vulkan_headers(find_package REQUIRED)
myriad_find_runtime_libraries(find_package REQUIRED)
# These three are only headers, so a host never needs them.
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(MYRIAD_XXHASH_INCLUDE xxhash.h REQUIRED)

if(MYRIAD_PRECOMPILE)
  file(GENERATE OUTPUT empty.cpp CONTENT "")
  add_library(myriad_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(myriad_precompiled PRIVATE glm::glm-header-only)
  myriad_precompile(myriad_precompiled myriad_precompiled)
endif()

function(myriad_add_library name)
  add_library(myriad_${name} ${ARGN})
  add_library(myriad::${name} ALIAS myriad_${name})
  set_target_properties(myriad_${name} PROPERTIES
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(myriad_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(myriad_${name} PRIVATE $<BUILD_INTERFACE:glm::glm-header-only>)
endfunction()

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE builder_sources CONFIGURE_DEPENDS builder/*.cpp import/*.cpp blocks/*_decoder.cpp
  api/builder*.cpp api/source*.cpp)
file(GLOB headless_sources CONFIGURE_DEPENDS headless/*.cpp)
list(REMOVE_ITEM runtime_sources ${builder_sources} ${headless_sources})

myriad_add_library(runtime ${runtime_sources})
myriad_precompile(myriad_runtime myriad_precompiled)
# A square root that may set errno cannot be taken four at a time.
set_source_files_properties(animation/local_pose.cpp animation/packed_clip.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno>)
# The macros of windows.h would reach the rest of a unit.
set_source_files_properties(core/file_calls_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(myriad_runtime SYSTEM PRIVATE ${MYRIAD_XXHASH_INCLUDE})
target_link_libraries(myriad_runtime PUBLIC Vulkan::Headers
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads zstd::libzstd)
# The library reaches Vulkan only through the host's loader.
target_compile_definitions(myriad_runtime PRIVATE VK_NO_PROTOTYPES)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} render/*.comp render/*.mesh render/*.vert render/*.frag)
myriad_add_shaders(myriad_runtime ${shaders})

myriad_add_library(headless ${headless_sources})
myriad_precompile(myriad_headless myriad_precompiled)
myriad_add_shaders(myriad_headless headless/pack_floats.comp headless/pack_ids.comp)
target_link_libraries(myriad_headless PUBLIC myriad::runtime PRIVATE ${CMAKE_DL_LIBS})
# It opens the loader at run time, so that a program starts, and can say so, where there is none.
target_compile_definitions(myriad_headless PRIVATE VK_NO_PROTOTYPES)
# The macros of windows.h would reach the rest of a unit.
set_source_files_properties(headless/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(MYRIAD_BUILDER)
  myriad_find_builder_libraries(find_package REQUIRED)
  find_package(FastFloat REQUIRED)

  # OpenEXR's headers need folders of their own on the path, where they have names as plain as half.h. Only one file gets those.
  list(REMOVE_ITEM builder_sources ${CMAKE_CURRENT_SOURCE_DIR}/import/environment.cpp)
  add_library(myriad_environment_reader OBJECT import/environment.cpp)
  target_include_directories(myriad_environment_reader PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(myriad_environment_reader PRIVATE glm::glm-header-only OpenEXR::OpenEXR)

  myriad_add_library(builder ${builder_sources} $<TARGET_OBJECTS:myriad_environment_reader>)
  myriad_precompile(myriad_builder myriad_precompiled)
  # Leaves out simdjson's pretty-printer, which its header instantiates in every file, at twice the cost of the rest.
  target_compile_definitions(myriad_builder PRIVATE SIMDJSON_DOM_FRACTURED_JSON_INL_H)
  target_compile_definitions(myriad_builder PRIVATE ZLIB_CONST)
  target_link_libraries(myriad_builder
    PUBLIC myriad::runtime
    PRIVATE draco::draco $<BUILD_INTERFACE:FastFloat::fast_float> libjpeg-turbo::turbojpeg
            meshoptimizer::meshoptimizer $<LINK_ONLY:OpenEXR::OpenEXR> OpenSubdiv::osdCPU PNG::PNG
            simdjson::simdjson TBB::tbb TIFF::TIFF WebP::webp ZLIB::ZLIB zstd::libzstd)
endif()

# The static library comes last, for what it links. So the builder gets the parts of the runtime that are not exported.
function(myriad_add_shared_twin name)
  myriad_add_library(${name}_shared SHARED $<TARGET_OBJECTS:myriad_${name}>)
  set_target_properties(myriad_${name}_shared PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME myriad_${name} EXPORT_NAME ${name})
  target_link_libraries(myriad_${name}_shared PUBLIC ${ARGN} PRIVATE myriad_${name})
endfunction()

set(shared "${MYRIAD_SHARED_SUFFIX}")
if(shared)
  myriad_add_shared_twin(runtime Vulkan::Headers)
  myriad_add_shared_twin(headless myriad_runtime_shared)
  if(MYRIAD_BUILDER)
    myriad_add_shared_twin(builder myriad_runtime_shared)
  endif()
endif()

if(BUILD_SHARED_LIBS OR shared)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/myriad/*.h)
  set(builder_headers ${PROJECT_SOURCE_DIR}/include/myriad/builder.h ${PROJECT_SOURCE_DIR}/include/myriad/environment_file.h)
  set(headless_header ${PROJECT_SOURCE_DIR}/include/myriad/headless.h)
  list(REMOVE_ITEM headers ${builder_headers} ${headless_header})
  myriad_export_api(myriad_runtime${shared} ${headers})
  myriad_export_api(myriad_headless${shared} ${headless_header})
  # It handles errors and files as the runtime does, which does not export that.
  file(GLOB plumbing CONFIGURE_DEPENDS api/boundary.cpp core/file*.cpp core/formatted.cpp)
  target_sources(myriad_headless${shared} PRIVATE ${plumbing})
  if(MYRIAD_BUILDER)
    myriad_export_api(myriad_builder${shared} ${builder_headers})
  endif()
endif()

# These two hide a C++ library of their own. The builder must share one with its dependencies: see cmake/relocate.py.
if(MYRIAD_PORTABLE)
  foreach(target myriad_runtime${shared} myriad_headless${shared})
    target_link_options(${target} PRIVATE -static-libstdc++ $<$<CONFIG:Release>:LINKER:--strip-debug>)
  endforeach()
endif()

if(BUILD_SHARED_LIBS AND MYRIAD_BUILDER)
  # The builder uses more of the runtime than that exports, so it links its own copy of those parts.
  add_library(myriad_internals STATIC $<TARGET_OBJECTS:myriad_runtime>)
  set_target_properties(myriad_internals PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(myriad_internals PRIVATE Threads::Threads zstd::libzstd)
  target_link_libraries(myriad_builder PRIVATE myriad_internals)
endif()
