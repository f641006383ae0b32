#include "host/instance.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace app {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

int rankOf(const PhysicalDevice& device) {
  constexpr std::array kOrder{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                              VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER};
  return static_cast<int>(std::ranges::find(kOrder, device.type) - kOrder.begin()) + (device.lacks.empty() ? 0 : 8);
}

bool isNamed(const PhysicalDevice& device, std::string_view part) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  // Mesa's lavapipe goes by the name of the rasteriser under it.
  const std::string_view wanted = part == "lavapipe" ? "llvmpipe" : part;
  return !std::ranges::search(device.name, wanted, {}, lower, lower).empty();
}

VKAPI_ATTR VkBool32 VKAPI_CALL passOn(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* report) {
  (*static_cast<Instance::Report*>(report))(data->pMessage);
  return VK_FALSE;
}

}  // namespace

Instance::Instance(Report report, std::vector<const char*> extensions) : report_(std::move(report)) {
  createInstance(std::move(extensions));
  if (report_) {
    const VkDebugUtilsMessengerCreateInfoEXT info{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = passOn,
        .pUserData = &report_};
    const auto load = [&](const char* name) { return vkGetInstanceProcAddr(instance_.get(), name); };
    messenger_ = create(instance_.get(),
                        reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(load("vkCreateDebugUtilsMessengerEXT")),
                        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(load("vkDestroyDebugUtilsMessengerEXT")),
                        info, "listen to the validation layers");
  }
  listDevices();
}

void Instance::createInstance(std::vector<const char*> extensions) {
  const auto offered = enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
  const auto offers = [&](std::string_view name) {
    return std::ranges::any_of(offered, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
  };
  debug_utils_ = report_ || offers(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  if (debug_utils_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  // Without this, the loader hides devices that do not conform, such as MoltenVK's.
  const bool portable = offers(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
  if (portable) extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);

  const VkBool32 on = VK_TRUE;
  const auto turnOn = [&](const char* name) {
    return VkLayerSettingEXT{kValidationLayer, name, VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on};
  };
  const std::array checks{turnOn("validate_sync"), turnOn("syncval_shader_accesses_heuristic")};
  const VkLayerSettingsCreateInfoEXT settings{.sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                              .settingCount = checks.size(),
                                              .pSettings = checks.data()};
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "myriad", .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pNext = report_ ? &settings : nullptr,
                                  .flags = portable ? VkFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = report_ ? 1U : 0U,
                                  .ppEnabledLayerNames = &kValidationLayer,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
  VkInstance instance = VK_NULL_HANDLE;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) throw Failure("the Vulkan validation layers are not installed");
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    throw Failure("no Vulkan driver was found: install one for the GPU, or Mesa's lavapipe");
  }
  check(result, "start Vulkan");
  instance_ = {instance, [](VkInstance made) { vkDestroyInstance(made, nullptr); }};
}

void Instance::listDevices() {
  for (VkPhysicalDevice handle : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_.get())) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(handle, &properties);
    const MyrVulkan vulkan = describe(handle, VK_NULL_HANDLE);
    MyrDeviceNeeds needs{.struct_size = sizeof needs};
    MyrError error{};
    myrGetDeviceNeeds(&vulkan, &needs, &error);
    devices_.push_back(
        {.handle = handle, .name = properties.deviceName, .type = properties.deviceType, .lacks = error.message});
  }
  std::ranges::stable_sort(devices_, {}, rankOf);
}

const PhysicalDevice& Instance::choose(const std::string& choice) const {
  if (devices_.empty()) throw Failure("no Vulkan device was found: install a driver for the GPU, or Mesa's lavapipe");
  auto found = devices_.begin();
  if (!choice.empty()) {
    while (found != devices_.end() && choice != std::to_string(found - devices_.begin())) ++found;
    if (found == devices_.end() && choice.size() > 1) {
      found = std::ranges::find_if(devices_, [&](const PhysicalDevice& device) { return isNamed(device, choice); });
    }
    if (found == devices_.end()) throw Failure("there is no device \"{}\": `myriad devices` lists them", choice);
  }
  if (!found->lacks.empty()) throw Failure("{}", found->lacks);
  return *found;
}

MyrVulkan Instance::describe(VkPhysicalDevice physical_device, VkDevice device) const {
  return {.struct_size = sizeof(MyrVulkan),
          .debug_utils = debug_utils_,
          .get_instance_proc_addr = vkGetInstanceProcAddr,
          .instance = instance_.get(),
          .physical_device = physical_device,
          .device = device};
}

}  // namespace app
