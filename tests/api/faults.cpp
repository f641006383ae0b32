#include "api/faults.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>

// NOLINTBEGIN(cppcoreguidelines-no-malloc): this is the allocator
namespace test {
namespace {

constinit std::atomic<std::int64_t> live_on_all_threads = 0;

void countLive(std::int64_t change) {
  faults().live += change;
  live_on_all_threads.fetch_add(change, std::memory_order_relaxed);
}

bool strikes(bool on_heap) {
  Faults& state = faults();
  if (state.countdown < 0 || (on_heap && state.result == VK_ERROR_DEVICE_LOST)) return false;
  if (state.countdown-- > 0) return false;
  if (state.lasting) state.countdown = 0;
  return state.struck = true;
}

void* allocate(std::size_t bytes, bool on_heap) {
  if (strikes(on_heap)) return nullptr;
  countLive(1);
  return std::calloc(1, std::max<std::size_t>(bytes, sizeof(VkDeviceSize)));
}

void release(void* memory) {
  if (memory != nullptr) countLive(-1);
  std::free(memory);
}

/// An object's handle points at its size, and memory's at its bytes.
VkResult make(void** handle, VkDeviceSize bytes = 0) {
  *handle = allocate(bytes, false);
  return *handle != nullptr ? VK_SUCCESS : faults().result;
}

VkResult mayFail() { return strikes(false) ? faults().result : VK_SUCCESS; }

void describe(VkPhysicalDevice /*device*/, VkPhysicalDeviceProperties* properties) {
  *properties = {.apiVersion = VK_API_VERSION_1_3,
                 .limits = {.maxImageDimension2D = 4096,
                            .maxImageArrayLayers = 256,
                            .maxPerStageDescriptorSampledImages = 64,
                            .maxPerStageDescriptorStorageImages = 8,
                            .maxFramebufferWidth = 4096,
                            .maxFramebufferHeight = 4096,
                            .framebufferColorSampleCounts = 5,
                            .sampledImageDepthSampleCounts = 5,
                            .timestampComputeAndGraphics = VK_TRUE}};
}

void describePart(VkBaseOutStructure* part) {
  if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
    reinterpret_cast<VkPhysicalDeviceSubgroupProperties*>(part)->supportedOperations = ~0U;
  } else if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES) {
    reinterpret_cast<VkPhysicalDeviceVulkan11Properties*>(part)->maxMemoryAllocationSize = VkDeviceSize{1} << 30U;
  } else if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES) {
    reinterpret_cast<VkPhysicalDeviceVulkan13Properties*>(part)->maxBufferSize = VkDeviceSize{1} << 31U;
  }
}

void offerAll(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures2* features) {
  auto& v12 = *static_cast<VkPhysicalDeviceVulkan12Features*>(features->pNext);
  auto& v13 = *static_cast<VkPhysicalDeviceVulkan13Features*>(v12.pNext);
  features->features.fragmentStoresAndAtomics = features->features.shaderInt64 = VK_TRUE;
  v12.bufferDeviceAddress = v12.shaderBufferInt64Atomics = VK_TRUE;
  v13.dynamicRendering = v13.maintenance4 = v13.shaderDemoteToHelperInvocation = v13.synchronization2 = VK_TRUE;
}

template <typename Function>
PFN_vkVoidFunction erase(const Function& function) {
  return reinterpret_cast<PFN_vkVoidFunction>(+function);
}

PFN_vkVoidFunction findPhysical(std::string_view name) {
  if (name == "vkGetPhysicalDeviceProperties") return erase(describe);
  if (name == "vkGetPhysicalDeviceFeatures2") return erase(offerAll);
  if (name == "vkGetPhysicalDeviceProperties2") {
    return erase([](VkPhysicalDevice device, VkPhysicalDeviceProperties2* all) {
      describe(device, &all->properties);
      for (auto* part = static_cast<VkBaseOutStructure*>(all->pNext); part != nullptr; part = part->pNext)
        describePart(part);
    });
  }
  return erase([](void*, VkPhysicalDeviceMemoryProperties* memory) {
    *memory = {1, {{.propertyFlags = ~0U}}, 1, {{~VkDeviceSize{0}, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}}};
  });
}

/// What only a host calls, to make a device and to submit to it. Null for any other name.
PFN_vkVoidFunction findForHost(std::string_view name) {
  if (name == "vkCreateInstance") return erase([](void*, void*, void** made) { return make(made); });
  if (name == "vkDestroyInstance" || name == "vkDestroyDevice") return erase(release);
  if (name == "vkGetPhysicalDeviceFeatures" || name == "vkGetDeviceQueue") return erase([] {});
  if (name == "vkEnumeratePhysicalDevices") {
    return erase([](void* instance, std::uint32_t* count, void** devices) {
      *count = 1;
      if (devices != nullptr) *devices = instance;
      return mayFail();
    });
  }
  if (name == "vkGetPhysicalDeviceQueueFamilyProperties") {
    return erase([](void*, std::uint32_t* count, VkQueueFamilyProperties* families) {
      *count = 1;
      if (families != nullptr) families->queueFlags = ~0U;
    });
  }
  if (name != "vkAllocateCommandBuffers") return nullptr;
  return erase([](void* device, void*, void** commands) {
    *commands = device;
    return mayFail();
  });
}

// Where a function ignores its arguments, it does not declare them, which every calling convention here allows.
PFN_vkVoidFunction find(VkInstance /*instance*/, const char* text) {
  const std::string_view name = text;
  if (name == "vkGetDeviceProcAddr") return erase(find);
  if (const PFN_vkVoidFunction function = findForHost(name)) return function;
  if (name.starts_with("vkGetPhysical")) return findPhysical(name);
  if (name.starts_with("vkEnumerate")) return erase([] { return VK_SUCCESS; });
  if (name == "vkCreateBuffer") {
    return erase([](void*, const VkBufferCreateInfo* info, void*, void** made) {
      const VkResult result = make(made);
      if (result == VK_SUCCESS) std::memcpy(*made, &info->size, sizeof info->size);
      return result;
    });
  }
  if (name == "vkGetDeviceImageMemoryRequirements") {
    return erase([](void*, void*, VkMemoryRequirements2* needs) { needs->memoryRequirements = {16, 16, 1}; });
  }
  if (name.ends_with("MemoryRequirements")) {
    return erase([](void*, const VkDeviceSize* size, VkMemoryRequirements* needs) { *needs = {*size, 16, 1}; });
  }
  if (name == "vkAllocateMemory") {
    return erase(
        [](void*, const VkMemoryAllocateInfo* info, void*, void** made) { return make(made, info->allocationSize); });
  }
  if (name == "vkMapMemory") {
    return erase([](void*, void* memory, VkDeviceSize, VkDeviceSize, VkFlags, void** mapped) {
      *mapped = memory;
      return mayFail();
    });
  }
  if (name == "vkGetBufferDeviceAddress") return erase([] { return VkDeviceAddress{256}; });
  if (name.ends_with("Pipelines")) {
    return erase([](void*, void* cache, std::uint32_t, void*, void*, void** made) {
      ++faults().pipelines;
      faults().cached_pipelines += cache == &faults().cached_pipelines ? 1 : 0;
      return make(made);
    });
  }
  if (name.starts_with("vkCreate")) return erase([](void*, void*, void*, void** made) { return make(made); });
  if (name.starts_with("vkDestroy") || name == "vkFreeMemory")
    return erase([](void*, void* object) { release(object); });
  return name.starts_with("vkCmd") || name.starts_with("vkUpdate") ? erase([] {}) : erase(mayFail);
}

constexpr VkAllocationCallbacks kCallbacks{
    .pfnAllocation = [](void*, std::size_t bytes, std::size_t,
                        VkSystemAllocationScope) { return allocate(bytes, true); },
    .pfnFree = [](void*, void* memory) { release(memory); }};

constexpr MyrGpuAllocator kGpuAllocator{
    .allocate = [](void*, const MyrGpuRequest* request,
                   MyrGpuMemory* memory) { return make(&memory->mapped, request->size); },
    .deallocate = [](void*, const MyrGpuMemory* memory) { release(memory->mapped); }};

}  // namespace

Faults& faults() {
  static thread_local constinit Faults state;
  return state;
}

std::int64_t liveOnAllThreads() { return live_on_all_threads; }

MyrVulkan faultyVulkan(MyrTier tier, bool own_memory) {
  void* anything = &faults();
  return {.struct_size = sizeof(MyrVulkan),
          .tier = tier,
          .get_instance_proc_addr = find,
          .instance = static_cast<VkInstance>(anything),
          .physical_device = static_cast<VkPhysicalDevice>(anything),
          .device = static_cast<VkDevice>(anything),
          .allocator = &kCallbacks,
          .gpu_allocator = own_memory ? kGpuAllocator : MyrGpuAllocator{},
          .pipeline_cache = reinterpret_cast<VkPipelineCache>(&faults().cached_pipelines)};
}

}  // namespace test

void* operator new(std::size_t bytes) {
  if (test::strikes(true)) throw std::bad_alloc();
  void* memory = std::malloc(std::max<std::size_t>(bytes, 1));
  if (memory == nullptr) throw std::bad_alloc();
  test::countLive(1);
  return memory;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return test::allocate(bytes, true); }
void operator delete(void* memory) noexcept { test::release(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { test::release(memory); }
// NOLINTEND(cppcoreguidelines-no-malloc)
