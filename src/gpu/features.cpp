#include "gpu/features.h"

#include <string>

#include "core/error.h"

namespace myr::gpu {
namespace {

template <typename Visit>
void forEachRequired(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& v12,
                     VkPhysicalDeviceVulkan13Features& v13, const Visit& visit) {
  visit(core.fragmentStoresAndAtomics, "fragmentStoresAndAtomics");
  visit(core.shaderInt64, "shaderInt64");
  visit(core.shaderStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat");
  visit(v12.bufferDeviceAddress, "bufferDeviceAddress");
  visit(v12.shaderBufferInt64Atomics, "shaderBufferInt64Atomics");
  visit(v13.dynamicRendering, "dynamicRendering");
  visit(v13.maintenance4, "maintenance4");
  visit(v13.shaderDemoteToHelperInvocation, "shaderDemoteToHelperInvocation");
  visit(v13.synchronization2, "synchronization2");
}

}  // namespace

void requireFeatures(const Host& host, VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& v12,
                     VkPhysicalDeviceVulkan13Features& v13) {
  forEachRequired(core, v12, v13, [](VkBool32& feature, const char*) { feature = VK_TRUE; });
  core.samplerAnisotropy = usesAnisotropy(host) ? VK_TRUE : VK_FALSE;
}

// Lavapipe's anisotropic filter ignores given derivatives, and takes those of neighbouring threads.
bool usesAnisotropy(const Host& host) {
  VkPhysicalDeviceFeatures features{};
  VkPhysicalDeviceProperties properties{};
  host.load<PFN_vkGetPhysicalDeviceFeatures>("vkGetPhysicalDeviceFeatures")(host.physical_device, &features);
  host.load<PFN_vkGetPhysicalDeviceProperties>("vkGetPhysicalDeviceProperties")(host.physical_device, &properties);
  return features.samplerAnisotropy != VK_FALSE && properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU;
}

void checkSupport(const Host& host) {
  VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
  VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &subgroups};
  host.load<PFN_vkGetPhysicalDeviceProperties2>("vkGetPhysicalDeviceProperties2")(host.physical_device, &properties);
  const std::string name = properties.properties.deviceName;
  if (properties.properties.apiVersion < VK_API_VERSION_1_3) fail(ErrorCode::kUnsupported, "{} lacks Vulkan 1.3", name);

  VkPhysicalDeviceVulkan13Features v13{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features v12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &v13};
  VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &v12};
  host.load<PFN_vkGetPhysicalDeviceFeatures2>("vkGetPhysicalDeviceFeatures2")(host.physical_device, &features);

  std::string missing;
  const auto need = [&](VkFlags present, const char* what) {
    if (present == 0) missing += formatted("{}{}", missing.empty() ? "" : ", ", what);
  };
  forEachRequired(features.features, v12, v13, need);
  need(subgroups.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT, "subgroup ballots");
  need(subgroups.supportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, "subgroup arithmetic");
  need(subgroups.supportedOperations & VK_SUBGROUP_FEATURE_VOTE_BIT, "subgroup votes");
  if (!missing.empty()) fail(ErrorCode::kUnsupported, "{} lacks {}", name, missing);
}

}  // namespace myr::gpu
