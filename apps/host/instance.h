#pragma once

#include <myriad/renderer.h>

#include <functional>
#include <string>
#include <vector>

#include "host/owned.h"

namespace app {

struct PhysicalDevice {
  VkPhysicalDevice handle = VK_NULL_HANDLE;
  std::string name;
  VkPhysicalDeviceType type = VK_PHYSICAL_DEVICE_TYPE_OTHER;
  std::string lacks;  ///< Why Myriad cannot use it; empty if it can.
};

class Instance {
 public:
  using Report = std::function<void(const char* message)>;

  /// With `report`, the validation layers are on, synchronisation checks included, and it gets their messages.
  /// `extensions` are those that a window needs.
  explicit Instance(Report report = {}, std::vector<const char*> extensions = {});
  Instance(Instance&&) = delete;

  [[nodiscard]] VkInstance handle() const { return instance_.get(); }
  /// The best first.
  [[nodiscard]] const std::vector<PhysicalDevice>& devices() const { return devices_; }
  /// `choice` is a number in that list, or part of a name; empty takes the best.
  [[nodiscard]] const PhysicalDevice& choose(const std::string& choice) const;

  [[nodiscard]] MyrVulkan describe(VkPhysicalDevice physical_device, VkDevice device) const;

 private:
  void createInstance(std::vector<const char*> extensions);
  void listDevices();

  Report report_;
  bool debug_utils_ = false;
  Owned<VkInstance> instance_;
  Owned<VkDebugUtilsMessengerEXT> messenger_;
  std::vector<PhysicalDevice> devices_;
};

}  // namespace app
