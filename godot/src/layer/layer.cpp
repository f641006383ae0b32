#include "layer/layer.h"

#include <vulkan/vk_layer.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>

#include "layer/device_request.h"

namespace myr::godot {
namespace {

struct LayerInstance {
  VkInstance handle = VK_NULL_HANDLE;
  PFN_vkGetInstanceProcAddr next = nullptr;
};

struct LayerDevice {
  PFN_vkGetDeviceProcAddr next = nullptr;
  PFN_vkQueueSubmit submit = nullptr;
  PFN_vkQueuePresentKHR present = nullptr;
  PFN_vkDeviceWaitIdle wait_idle = nullptr;
  std::string refusal;  ///< Why it lacks Myriad's features, if it does.
  std::mutex queues;
};

/// A record for each instance or device. Its physical devices or queues find it too, by the dispatch table that they
/// all start with. A record stays until another object gets that table.
template <typename Record>
class Records {
 public:
  Record& operator[](const void* handle) {
    const std::scoped_lock lock(mutex_);
    return records_[*static_cast<const void* const*>(handle)];
  }

 private:
  std::mutex mutex_;
  std::map<const void*, Record> records_;
};

Records<LayerInstance> layer_instances;
Records<LayerDevice> layer_devices;

/// Takes this layer's link from the loader's list, and leaves the rest to the layers below.
template <typename LayerInfo>
auto takeLink(const void* chain, VkStructureType type) {
  const auto* info = static_cast<const LayerInfo*>(chain);
  while (info->sType != type || info->function != VK_LAYER_LINK_INFO) info = static_cast<const LayerInfo*>(info->pNext);
  const auto link = *info->u.pLayerInfo;
  const_cast<LayerInfo*>(info)->u.pLayerInfo = link.pNext;
  return link;
}

VKAPI_ATTR VkResult VKAPI_CALL createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                              VkInstance* instance) {
  const auto next = takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
                        .pfnNextGetInstanceProcAddr;
  VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO};
  if (info->pApplicationInfo != nullptr) application = *info->pApplicationInfo;
  application.apiVersion = std::max(application.apiVersion, VK_API_VERSION_1_3);
  VkInstanceCreateInfo raised = *info;
  raised.pApplicationInfo = &application;

  const auto create = reinterpret_cast<PFN_vkCreateInstance>(next(VK_NULL_HANDLE, "vkCreateInstance"));
  const VkResult result = create(&raised, allocator, instance);
  if (result == VK_SUCCESS) layer_instances[*instance] = {*instance, next};
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL createDevice(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkDevice* device) {
  const auto link = takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  MyrVulkan vulkan = kVulkanOptions;
  vulkan.get_instance_proc_addr = link.pfnNextGetInstanceProcAddr;
  vulkan.instance = layer_instances[physical_device].handle;
  vulkan.physical_device = physical_device;
  MyrDeviceNeeds needs{.struct_size = sizeof needs};
  MyrError refusal{};
  const bool is_capable = myrGetDeviceNeeds(&vulkan, &needs, &refusal) == MYR_SUCCESS;

  const auto create =
      reinterpret_cast<PFN_vkCreateDevice>(link.pfnNextGetInstanceProcAddr(vulkan.instance, "vkCreateDevice"));
  const VkResult result = is_capable ? create(physical_device, DeviceRequest(*info, needs).info(), allocator, device)
                                     : create(physical_device, info, allocator, device);
  if (result != VK_SUCCESS) return result;

  LayerDevice& record = layer_devices[*device];
  record.next = link.pfnNextGetDeviceProcAddr;
  record.submit = reinterpret_cast<PFN_vkQueueSubmit>(record.next(*device, "vkQueueSubmit"));
  record.present = reinterpret_cast<PFN_vkQueuePresentKHR>(record.next(*device, "vkQueuePresentKHR"));
  record.wait_idle = reinterpret_cast<PFN_vkDeviceWaitIdle>(record.next(*device, "vkDeviceWaitIdle"));
  record.refusal = refusal.message;
  return result;
}

template <auto Next, typename Handle, typename... Parameters>
VKAPI_ATTR VkResult VKAPI_CALL withQueuesLocked(Handle handle, Parameters... arguments) {
  LayerDevice& device = layer_devices[handle];
  const std::scoped_lock lock(device.queues);
  return (device.*Next)(handle, arguments...);
}

template <typename Function>
PFN_vkVoidFunction untyped(Function function) {
  return reinterpret_cast<PFN_vkVoidFunction>(function);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getDeviceProcAddr(VkDevice device, const char* function) {
  const std::string_view name = function;
  if (name == "vkGetDeviceProcAddr") return untyped(getDeviceProcAddr);
  const PFN_vkVoidFunction next = layer_devices[device].next(device, function);
  if (next == nullptr) return nullptr;
  if (name == "vkQueueSubmit") return untyped<PFN_vkQueueSubmit>(withQueuesLocked<&LayerDevice::submit>);
  if (name == "vkQueuePresentKHR") return untyped<PFN_vkQueuePresentKHR>(withQueuesLocked<&LayerDevice::present>);
  if (name == "vkDeviceWaitIdle") return untyped<PFN_vkDeviceWaitIdle>(withQueuesLocked<&LayerDevice::wait_idle>);
  return next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL getInstanceProcAddr(VkInstance instance, const char* function) {
  const std::string_view name = function;
  if (name == "vkGetInstanceProcAddr") return untyped(getInstanceProcAddr);
  if (name == "vkCreateInstance") return untyped(createInstance);
  if (name == "vkCreateDevice") return untyped(createDevice);
  return instance == VK_NULL_HANDLE ? nullptr : layer_instances[instance].next(instance, function);
}

}  // namespace

void checkDevice(VkDevice device) {
  const LayerDevice& record = layer_devices[device];
  if (record.next == nullptr) {
    throw std::runtime_error(
        "Godot started Vulkan without the add-on's layer. If the add-on is new, restart Godot; otherwise see that "
        "myriad_layer.json lies beside its library");
  }
  if (!record.refusal.empty()) throw std::runtime_error(record.refusal + ". A newer driver may help");
}

}  // namespace myr::godot

/// myriad_layer.json names this.
extern "C" [[gnu::visibility("default")]] VKAPI_ATTR VkResult VKAPI_CALL
myriadNegotiateLayer(VkNegotiateLayerInterface* layer) {
  constexpr std::uint32_t kVersion = 2;
  if (layer->loaderLayerInterfaceVersion < kVersion) return VK_ERROR_INITIALIZATION_FAILED;
  layer->loaderLayerInterfaceVersion = kVersion;
  layer->pfnGetInstanceProcAddr = myr::godot::getInstanceProcAddr;
  layer->pfnGetDeviceProcAddr = myr::godot::getDeviceProcAddr;
  layer->pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
