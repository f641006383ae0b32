find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(VulkanLoader REQUIRED)

# What the apps and the tests share. It is a host like any other: it sees only the public headers.
file(GLOB sources CONFIGURE_DEPENDS common/*.cpp demos/*.cpp export/*.cpp host/*.cpp reference/*.cpp)
add_library(myriad_apps STATIC ${sources})
target_include_directories(myriad_apps PUBLIC .)
target_link_libraries(myriad_apps PUBLIC myriad::builder glm::glm-header-only Vulkan::Loader PRIVATE PNG::PNG TBB::tbb)
myriad_add_shaders(myriad_apps reference/cast.frag reference/mesh.vert reference/mesh.frag reference/resolve.vert reference/resolve.frag)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(myriad ${sources})
target_link_libraries(myriad PRIVATE myriad_apps CLI11::CLI11)
target_compile_definitions(myriad PRIVATE CLI11_COMPILE)
