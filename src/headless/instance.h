#pragma once

#include <myriad/headless.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "headless/functions.h"

namespace myr::headless {

struct PhysicalDevice {
  [[nodiscard]] MyrDeviceInfo describe() const;

  MyrVulkan vulkan{};  ///< As far as myrGetDeviceNeeds reads it.
  VkPhysicalDeviceProperties properties{};
  std::array<std::uint8_t, VK_UUID_SIZE> uuid{};
  std::uint64_t memory_bytes = 0;
  bool shares_memory = false;
  std::uint32_t queue_family = 0;
  std::string name;
  MyrDeviceKind kind = MYR_DEVICE_OTHER;
  std::string lacks;  ///< Empty if it can be used.
};

/// A Vulkan instance, and what each of its devices can do.
class Instance {
 public:
  explicit Instance(const MyrDeviceDesc& desc);
  Instance(Instance&&) = delete;

  [[nodiscard]] const Functions& functions() const { return vk_; }
  /// The best first. What only the host needs leaves the order alone, so a number means one device to every program.
  [[nodiscard]] const std::vector<PhysicalDevice>& devices() const { return devices_; }
  /// As MyrDeviceDesc.choice.
  [[nodiscard]] const PhysicalDevice& choose(const std::string& choice) const;

 private:
  template <typename Function>
  Function load(const char* name) const;
  void create(const MyrDeviceDesc& desc);
  void listen();
  [[nodiscard]] PhysicalDevice examine(VkPhysicalDevice handle, const MyrDeviceDesc& desc) const;
  void examineMemory(PhysicalDevice& device) const;
  [[nodiscard]] std::vector<VkExtensionProperties> extensionsOf(const PhysicalDevice& device) const;
  [[nodiscard]] std::string lacksForHost(const PhysicalDevice& device, const MyrDeviceDesc& desc) const;

  PFN_vkGetInstanceProcAddr loader_;
  MyrLog validation_;
  bool debug_utils_ = false;
  std::unique_ptr<VkInstance_T, RootDeleter<VkInstance>> instance_;
  Functions vk_;
  Owned<VkDebugUtilsMessengerEXT, VkInstance> messenger_;
  std::vector<PhysicalDevice> devices_;
};

/// Checks one of the lists of extensions in a MyrDeviceDesc.
std::vector<const char*> readNames(const char* const* names, std::uint32_t count, const char* field);

}  // namespace myr::headless
