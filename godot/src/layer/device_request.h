#pragma once

#include <myriad/device.h>

#include <utility>
#include <vector>

namespace myr::godot {

/// Godot's request for a device, with Myriad's needs added. Vulkan forbids the struct of a version's features beside
/// the older structs that it took in, so those are folded into it. Godot's chain is relinked for as long as this lives.
class DeviceRequest {
 public:
  DeviceRequest(const VkDeviceCreateInfo& original, const MyrDeviceNeeds& needs);
  ~DeviceRequest();
  DeviceRequest(const DeviceRequest&) = delete;
  DeviceRequest& operator=(const DeviceRequest&) = delete;

  [[nodiscard]] const VkDeviceCreateInfo* info() const { return &info_; }

 private:
  /// False if the struct has no place in ours, and so must stay in the chain.
  bool fold(const VkBaseOutStructure& features);

  VkDeviceCreateInfo info_;
  MyrDeviceNeeds all_;
  std::vector<const char*> extensions_;
  std::vector<std::pair<VkBaseOutStructure*, VkBaseOutStructure*>> original_links_;
};

}  // namespace myr::godot
