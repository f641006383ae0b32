find_package(glm REQUIRED)
find_package(myriad 1.0 REQUIRED)
find_package(Vulkan 1.3 REQUIRED)

# What all the examples with a device of their own share.
add_library(engine_core STATIC camera.cpp gpu.cpp)
target_compile_features(engine_core PUBLIC cxx_std_20)
target_include_directories(engine_core PUBLIC ..)
target_link_libraries(engine_core PUBLIC glm::glm-header-only myriad::runtime Vulkan::Vulkan)

# What the deferred and forward examples share besides.
add_library(engine STATIC pass.cpp stage.cpp)
target_link_libraries(engine PUBLIC engine_core)
myriad_add_shaders(engine mesh.vert)
myriad_add_materials(engine stripes.glsl)
