#include "layer/device_request.h"

#include <algorithm>
#include <span>
#include <string_view>

namespace myr::godot {
namespace {

/// `from` starts with the features from `first` to `last`, in the same order.
void turnOn(const void* from, VkBool32& first, const VkBool32& last) {
  const auto* wanted = static_cast<const VkBool32*>(from);
  for (VkBool32* feature = &first; feature <= &last; ++feature) *feature |= *wanted++;
}

}  // namespace

DeviceRequest::DeviceRequest(const VkDeviceCreateInfo& original, const MyrDeviceNeeds& needs)
    : info_(original),
      all_(needs),
      extensions_(original.ppEnabledExtensionNames, original.ppEnabledExtensionNames + original.enabledExtensionCount) {
  for (const char* name : std::span(needs.extensions, needs.extension_count)) {
    if (std::ranges::count(extensions_, std::string_view(name)) == 0) extensions_.push_back(name);
  }
  if (original.pEnabledFeatures != nullptr) {
    turnOn(original.pEnabledFeatures, all_.features.robustBufferAccess, all_.features.inheritedQueries);
  }

  all_.features11.pNext = &all_.features12;
  all_.features12.pNext = &all_.features13;
  auto* tail = reinterpret_cast<VkBaseOutStructure*>(&all_.features13);
  for (auto* link = static_cast<VkBaseOutStructure*>(const_cast<void*>(original.pNext)); link != nullptr;
       link = link->pNext) {
    if (fold(*link)) continue;
    original_links_.emplace_back(link, link->pNext);
    tail->pNext = link;
    tail = link;
  }
  tail->pNext = nullptr;

  info_.pNext = &all_.features11;
  info_.pEnabledFeatures = &all_.features;
  info_.enabledExtensionCount = static_cast<std::uint32_t>(extensions_.size());
  info_.ppEnabledExtensionNames = extensions_.data();
}

DeviceRequest::~DeviceRequest() {
  for (const auto& [link, next] : original_links_) link->pNext = next;
}

bool DeviceRequest::fold(const VkBaseOutStructure& features) {
  const auto into = [&](VkBool32& first, const VkBool32& last) {
    turnOn(&features + 1, first, last);
    return true;
  };
  VkPhysicalDeviceVulkan11Features& v11 = all_.features11;
  VkPhysicalDeviceVulkan12Features& v12 = all_.features12;
  VkPhysicalDeviceVulkan13Features& v13 = all_.features13;
  switch (features.sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2:
      return into(all_.features.robustBufferAccess, all_.features.inheritedQueries);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES:
      return into(v11.storageBuffer16BitAccess, v11.shaderDrawParameters);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES:
      return into(v12.samplerMirrorClampToEdge, v12.subgroupBroadcastDynamicId);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES:
      return into(v13.robustImageAccess, v13.maintenance4);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES:
      return into(v12.shaderFloat16, v12.shaderInt8);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES:
      return into(v12.bufferDeviceAddress, v12.bufferDeviceAddressMultiDevice);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_MEMORY_MODEL_FEATURES:
      return into(v12.vulkanMemoryModel, v12.vulkanMemoryModelAvailabilityVisibilityChains);
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_CREATION_CACHE_CONTROL_FEATURES:
      return into(v13.pipelineCreationCacheControl, v13.pipelineCreationCacheControl);
    default:
      return false;
  }
}

}  // namespace myr::godot
