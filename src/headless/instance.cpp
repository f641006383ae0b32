#include "headless/instance.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

#include "api/boundary.h"
#include "headless/system.h"

namespace myr::headless {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* kInstallADriver = "install a driver for the GPU, or Mesa's lavapipe";

MyrDeviceKind kindOf(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
      return MYR_DEVICE_DISCRETE_GPU;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
      return MYR_DEVICE_INTEGRATED_GPU;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
      return MYR_DEVICE_VIRTUAL_GPU;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
      return MYR_DEVICE_CPU;
    default:
      return MYR_DEVICE_OTHER;
  }
}

bool isNamed(const PhysicalDevice& device, std::string_view part) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  // Mesa's lavapipe goes by the name of the rasteriser under it.
  const std::string_view wanted = std::ranges::equal(part, std::string_view("lavapipe"), {}, lower) ? "llvmpipe" : part;
  return !std::ranges::search(device.name, wanted, {}, lower, lower).empty();
}

bool isAmong(std::span<const VkExtensionProperties> extensions, std::string_view name) {
  return std::ranges::any_of(extensions, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

std::string listEach(std::span<const PhysicalDevice> devices, std::string PhysicalDevice::* text) {
  std::string list;
  for (const PhysicalDevice& device : devices) list.append(list.empty() ? "" : "; ").append(device.*text);
  return list;
}

VKAPI_ATTR VkBool32 VKAPI_CALL passOn(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* user) {
  const MyrLog& log = *static_cast<const MyrLog*>(user);
  log.write(log.user, data->pMessage);
  return VK_FALSE;
}

}  // namespace

std::vector<const char*> readNames(const char* const* names, std::uint32_t count, const char* field) {
  checkArgument(count == 0 || (names != nullptr && std::count(names, names + count, nullptr) == 0),
                "{} or one of its names is NULL", field);
  return {names, names + count};
}

MyrDeviceInfo PhysicalDevice::describe() const {
  MyrDeviceInfo info{.kind = kind, .memory_bytes = memory_bytes, .shares_memory = shares_memory};
  std::ranges::copy(uuid, std::begin(info.uuid));
  name.copy(info.name, sizeof info.name - 1);
  lacks.copy(info.lacks, sizeof info.lacks - 1);
  return info;
}

template <typename Function>
Function Instance::load(const char* name) const {
  const PFN_vkVoidFunction function = loader_(instance_.get(), name);
  if (function == nullptr) fail(ErrorCode::kUnsupported, "the Vulkan loader has no {}", name);
  return reinterpret_cast<Function>(function);
}

#define MYR_LOAD(name) load<PFN_##name>(#name)
#define MYR_KEEP(name) vk_.name = MYR_LOAD(name);

Instance::Instance(const MyrDeviceDesc& desc)
    : loader_(desc.get_instance_proc_addr != nullptr ? desc.get_instance_proc_addr : openLoader()),
      validation_(desc.validation) {
  api::knownValue(desc.tier, MYR_TIER_MOBILE, "the tier");
  api::knownValue(desc.mesh_shaders, MYR_MESH_SHADERS_OFF, "mesh_shaders");
  create(desc);
  MYR_HEADLESS_FUNCTIONS(MYR_KEEP)
  if (validation_.write != nullptr) listen();

  for (VkPhysicalDevice handle :
       enumerate<VkPhysicalDevice>("list the devices", vk_.vkEnumeratePhysicalDevices, instance_.get())) {
    devices_.push_back(examine(handle, desc));
  }
  std::ranges::stable_sort(devices_, {},
                           [](const PhysicalDevice& one) { return std::pair(!one.lacks.empty(), one.kind); });
  for (PhysicalDevice& device : devices_) {
    if (device.lacks.empty()) device.lacks = lacksForHost(device, desc);
  }
}

void Instance::create(const MyrDeviceDesc& desc) {
  std::vector<const char*> extensions =
      readNames(desc.instance_extensions, desc.instance_extension_count, "instance_extensions");
  const auto offered = enumerate<VkExtensionProperties>("list Vulkan's extensions",
                                                        MYR_LOAD(vkEnumerateInstanceExtensionProperties), nullptr);
  for (const char* name : extensions) {
    if (!isAmong(offered, name)) fail(ErrorCode::kUnsupported, "no Vulkan driver has {}", name);
  }
  const bool validates = validation_.write != nullptr;
  debug_utils_ = validates || isAmong(offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  if (debug_utils_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
  // Without this, the loader hides devices that do not conform, such as MoltenVK's.
  const bool portable = isAmong(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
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
                                  .pNext = validates ? &settings : nullptr,
                                  .flags = portable ? VkFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
                                  .pApplicationInfo = &application,
                                  .enabledLayerCount = validates ? 1U : 0U,
                                  .ppEnabledLayerNames = &kValidationLayer,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
  VkInstance made = VK_NULL_HANDLE;
  const VkResult result = MYR_LOAD(vkCreateInstance)(&info, nullptr, &made);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    fail(ErrorCode::kUnsupported, "the Vulkan validation layers are not installed");
  }
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
    fail(ErrorCode::kUnsupported, "no Vulkan driver was found: {}", kInstallADriver);
  }
  check(result, "start Vulkan");
  instance_ = {made, {reinterpret_cast<PFN_vkDestroyInstance>(loader_(made, "vkDestroyInstance"))}};
}

void Instance::listen() {
  const VkDebugUtilsMessengerCreateInfoEXT info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = passOn,
      .pUserData = &validation_};
  messenger_ = {instance_.get(), MYR_LOAD(vkCreateDebugUtilsMessengerEXT), MYR_LOAD(vkDestroyDebugUtilsMessengerEXT),
                info, "listen to the validation layers"};
}

#undef MYR_KEEP
#undef MYR_LOAD

PhysicalDevice Instance::examine(VkPhysicalDevice handle, const MyrDeviceDesc& desc) const {
  PhysicalDevice device;
  vk_.vkGetPhysicalDeviceProperties(handle, &device.properties);
  device.name = static_cast<const char*>(device.properties.deviceName);
  device.kind = kindOf(device.properties.deviceType);
  device.vulkan = {.struct_size = sizeof(MyrVulkan),
                   .tier = desc.tier,
                   .debug_utils = debug_utils_,
                   .mesh_shaders = desc.mesh_shaders == MYR_MESH_SHADERS_AUTO
                                       ? device.kind != MYR_DEVICE_CPU
                                       : desc.mesh_shaders == MYR_MESH_SHADERS_ON,
                   .layered_views = true,
                   .compressed_textures = true,
                   .get_instance_proc_addr = loader_,
                   .instance = instance_.get(),
                   .physical_device = handle};

  constexpr VkQueueFlags kBoth = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  const auto families =
      enumerate<VkQueueFamilyProperties>("list the queues", [&](std::uint32_t* count, VkQueueFamilyProperties* found) {
        vk_.vkGetPhysicalDeviceQueueFamilyProperties(handle, count, found);
        return VK_SUCCESS;
      });
  const auto family = std::ranges::find(families, kBoth, [](const auto& one) { return one.queueFlags & kBoth; });
  device.queue_family = static_cast<std::uint32_t>(family - families.begin());

  MyrDeviceNeeds needs{.struct_size = sizeof needs};
  MyrError error{};
  if (myrGetDeviceNeeds(&device.vulkan, &needs, &error) == MYR_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  device.lacks = static_cast<const char*>(error.message);
  if (device.lacks.empty() && family == families.end()) {
    device.lacks = formatted("{} lacks a queue for both graphics and compute", device.name);
  }
  if (device.lacks.empty()) examineMemory(device);
  return device;
}

void Instance::examineMemory(PhysicalDevice& device) const {
  VkPhysicalDevice handle = device.vulkan.physical_device;
  VkPhysicalDeviceIDProperties identity{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
  VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &identity};
  vk_.vkGetPhysicalDeviceProperties2(handle, &all);
  std::ranges::copy(identity.deviceUUID, device.uuid.begin());

  VkPhysicalDeviceMemoryProperties memory{};
  vk_.vkGetPhysicalDeviceMemoryProperties(handle, &memory);
  for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps).first(memory.memoryHeapCount)) {
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
      device.memory_bytes = std::max(device.memory_bytes, heap.size);
  }
  device.shares_memory = isAmong(extensionsOf(device), VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME);
}

std::vector<VkExtensionProperties> Instance::extensionsOf(const PhysicalDevice& device) const {
  return enumerate<VkExtensionProperties>("list a device's extensions", vk_.vkEnumerateDeviceExtensionProperties,
                                          device.vulkan.physical_device, nullptr);
}

std::string Instance::lacksForHost(const PhysicalDevice& device, const MyrDeviceDesc& desc) const {
  VkPhysicalDevice handle = device.vulkan.physical_device;
  const std::vector<VkExtensionProperties> offered = extensionsOf(device);
  for (const char* name : readNames(desc.device_extensions, desc.device_extension_count, "device_extensions")) {
    if (!isAmong(offered, name)) return formatted("{} lacks {}", device.name, name);
  }
  const char* more =
      desc.lacks == nullptr ? nullptr : desc.lacks(desc.user, instance_.get(), handle, device.queue_family);
  return more == nullptr ? "" : formatted("{} lacks {}", device.name, more);
}

const PhysicalDevice& Instance::choose(const std::string& choice) const {
  if (devices_.empty()) fail(ErrorCode::kUnsupported, "no Vulkan device was found: {}", kInstallADriver);
  if (choice.empty()) {
    const auto best = std::ranges::find(devices_, std::string(), &PhysicalDevice::lacks);
    if (best != devices_.end()) return *best;
    fail(ErrorCode::kUnsupported, "no Vulkan device can be used: {}", listEach(devices_, &PhysicalDevice::lacks));
  }
  auto found = devices_.begin();
  while (found != devices_.end() && choice != std::to_string(found - devices_.begin())) ++found;
  // One digit is a place in the list, though a name may hold it too.
  if (found == devices_.end() && choice.size() > 1) {
    found = std::ranges::find_if(devices_, [&](const PhysicalDevice& device) { return isNamed(device, choice); });
  }
  checkArgument(found != devices_.end(), "there is no device \"{}\": the devices, from number 0, are {}", choice,
                listEach(devices_, &PhysicalDevice::name));
  if (!found->lacks.empty()) fail(ErrorCode::kUnsupported, "{}", found->lacks);
  return *found;
}

}  // namespace myr::headless
