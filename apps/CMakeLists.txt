find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(VulkanLoader REQUIRED)

# What the apps and the tests share. It is a host like any other: it sees only the public headers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(cli|viewer)/[^/]*$")
add_library(myriad_apps STATIC ${sources})
target_include_directories(myriad_apps PUBLIC .)
myriad_precompile(myriad_apps myriad_precompiled)
target_link_libraries(myriad_apps
  PUBLIC myriad::builder myriad::headless glm::glm-header-only nlohmann_json::nlohmann_json Vulkan::Loader
  PRIVATE OpenEXR::OpenEXR PNG::PNG TBB::tbb)

file(GLOB shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} reference/*.comp reference/*.vert reference/*.frag)
myriad_add_shaders(myriad_apps ${shaders})

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(myriad ${sources})
add_executable(myriad::cli ALIAS myriad)
set_target_properties(myriad PROPERTIES EXPORT_NAME cli)
target_link_libraries(myriad PRIVATE myriad_apps CLI11::CLI11 ${CMAKE_DL_LIBS})
target_compile_definitions(myriad PRIVATE CLI11_COMPILE)
# Parsing arguments takes no time, and optimising the parser a great deal.
set_source_files_properties(cli/cli11.cpp PROPERTIES
  SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Og>)
myriad_precompile(myriad myriad CLI/CLI.hpp)

option(MYRIAD_VIEWER "Build the module behind `myriad view`, which needs GLFW and Dear ImGui" ON)
if(MYRIAD_VIEWER)
  find_package(glfw3 REQUIRED)
  find_package(imgui REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS viewer/*.cpp)
  add_library(myriad_viewer MODULE ${sources})
  set_target_properties(myriad_viewer PROPERTIES
    PREFIX "" OUTPUT_NAME myriad-viewer LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(myriad_viewer PRIVATE myriad_apps glfw imgui::imgui)
  target_compile_definitions(myriad_viewer PRIVATE GLFW_INCLUDE_NONE)
  myriad_precompile(myriad_viewer myriad_precompiled)
  add_dependencies(myriad myriad_viewer)
endif()
