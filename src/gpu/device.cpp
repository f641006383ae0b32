#include "gpu/device.h"

#include "core/error.h"
#include "gpu/features.h"

namespace myr::gpu {

void check(VkResult result, const char* call) {
  if (result >= VK_SUCCESS) return;
  if (result == VK_ERROR_OUT_OF_HOST_MEMORY) fail(ErrorCode::kOutOfMemory, "{}: out of system memory", call);
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) fail(ErrorCode::kOutOfMemory, "{}: out of GPU memory", call);
  if (result == VK_ERROR_DEVICE_LOST) fail(ErrorCode::kDevice, "{}: the device was lost", call);
  fail(ErrorCode::kDevice, "{}: Vulkan error {}", call, static_cast<int>(result));
}

PFN_vkVoidFunction Host::loadOrFail(const char* name) const {
  const PFN_vkVoidFunction function = get_instance_proc_addr(instance, name);
  if (function == nullptr) fail(ErrorCode::kUnsupported, "the Vulkan instance has no {}", name);
  return function;
}

Device::Device(Host borrowed)
    : host(std::move(borrowed)), handle(host.device), callbacks(host.callbacks ? &*host.callbacks : nullptr) {
  const Needs needs = findNeeds(host);
  tier = needs.tier;
  has_phone_limits = needs.has_phone_limits;
  has_mesh_shaders = needs.features.mesh.meshShader != VK_FALSE;
  has_output_layer = needs.features.v12.shaderOutputLayer != VK_FALSE;
  features = needs.features.core;
  anisotropic = needs.features.core.samplerAnisotropy != VK_FALSE;
  VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceVulkan13Properties of_13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES,
                                           .pNext = &driver};
  VkPhysicalDeviceVulkan11Properties of_11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                                           .pNext = &of_13};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &of_11};
  host.load<PFN_vkGetPhysicalDeviceProperties2>("vkGetPhysicalDeviceProperties2")(host.physical_device, &all);
  properties = all.properties;
  max_allocation = of_11.maxMemoryAllocationSize;
  max_buffer = of_13.maxBufferSize;
  // Before 1.4.0, which it spells in decimal, MoltenVK used fast maths whatever a shader asked for.
  adapts_to_metal = driver.driverID == VK_DRIVER_ID_MOLTENVK && properties.driverVersion >= 10400;
  host.load<PFN_vkGetPhysicalDeviceMemoryProperties>("vkGetPhysicalDeviceMemoryProperties")(host.physical_device,
                                                                                            &memory);

  const auto getDeviceProcAddr = host.load<PFN_vkGetDeviceProcAddr>("vkGetDeviceProcAddr");
  const auto load = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(getDeviceProcAddr(handle, name));
    if (function == nullptr) fail(ErrorCode::kUnsupported, "the device has no {}: Vulkan 1.3 is needed", name);
  };
#define MYR_LOAD(name) load(name, #name);
  MYR_DEVICE_FUNCTIONS(MYR_LOAD)
  if (has_mesh_shaders) MYR_LOAD(vkCmdDrawMeshTasksIndirectEXT)
  if (host.debug_utils) {
    MYR_LOAD(vkCmdBeginDebugUtilsLabelEXT)
    MYR_LOAD(vkCmdEndDebugUtilsLabelEXT)
    MYR_LOAD(vkSetDebugUtilsObjectNameEXT)
  }
#undef MYR_LOAD
}

void Device::checkLimit(const char* what, std::uint64_t wanted, const char* unit, std::uint64_t most,
                        const char* limit) {
  if (wanted > most)
    fail(ErrorCode::kUnsupported, "{}: {} {} are past the device's {}, {}", what, wanted, unit, limit, most);
}

void Device::setName(VkObjectType type, std::uint64_t object, const char* name) const {
  if (vkSetDebugUtilsObjectNameEXT == nullptr) return;
  const std::string full_name = formatted("myriad {}", name);
  const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                           .objectType = type,
                                           .objectHandle = object,
                                           .pObjectName = full_name.c_str()};
  vkSetDebugUtilsObjectNameEXT(handle, &info);
}

}  // namespace myr::gpu
