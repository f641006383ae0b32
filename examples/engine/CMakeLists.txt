# What the deferred and forward examples share.
find_package(glm REQUIRED)
find_package(myriad 1.0 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

add_library(engine STATIC gpu.cpp pass.cpp stage.cpp)
target_compile_features(engine PUBLIC cxx_std_20)
target_include_directories(engine PUBLIC ..)
target_link_libraries(engine PUBLIC glm::glm-header-only myriad::runtime Vulkan::Vulkan)
myriad_add_shaders(engine mesh.vert)
myriad_add_materials(engine stripes.glsl)
