#pragma once

#include <vulkan/vulkan.h>

namespace test {

/// Vulkan's loader, but a device keeps its pipelines until it is destroyed, and gives one out again when asked for its
/// like. Lavapipe and the validation layers take seconds over a renderer's shaders, whatever their caches hold.
PFN_vkVoidFunction VKAPI_CALL loadWithPipelineMemo(VkInstance instance, const char* name);

}  // namespace test
