#include "support/guarded_device.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "support/pipeline_memo.h"

namespace test {
namespace {

struct GuardedBuffer {
  const char* name;
  std::byte* start;
  std::size_t size;
  std::array<std::byte*, 2> guards;  ///< The pages before and after it.
};

/// Those of every device, for the handler of faults. No thread that holds the mutex touches a buffer.
struct Guards {
  std::mutex mutex;
  std::map<VkDeviceMemory, GuardedBuffer> buffers;
  struct sigaction usual_handler{};
};

Guards& allGuards() {
  static Guards guards;
  return guards;
}

std::size_t pageBytes() { return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)); }

/// Once this returns, the same access faults again, and ends the process in the usual way.
void reportFault(int /*signal*/, siginfo_t* info, void* /*context*/) {
  Guards& guards = allGuards();
  const std::scoped_lock lock(guards.mutex);
  const auto* address = static_cast<const std::byte*>(info->si_addr);
  for (const auto& [memory, buffer] : guards.buffers) {
    if (address < buffer.guards[0] || address >= buffer.guards[1] + pageBytes()) continue;
    std::fprintf(stderr, "fault at byte %td of the %zu of \"%s\"\n", address - buffer.start, buffer.size, buffer.name);
  }
  std::fprintf(stderr, "fault at address %p\n", info->si_addr);
  ::sigaction(SIGSEGV, &guards.usual_handler, nullptr);
}

/// Call with the mutex held. A driver that has been loaded since may have put another handler in place.
void handleFaults(Guards& guards) {
  struct sigaction wanted{};
  wanted.sa_sigaction = reportFault;
  wanted.sa_flags = SA_SIGINFO;
  struct sigaction found{};
  ::sigaction(SIGSEGV, &wanted, &found);
  if (found.sa_sigaction != reportFault) guards.usual_handler = found;
}

bool protect(const GuardedBuffer& buffer, int access) {
  return ::mprotect(buffer.guards[0], pageBytes(), access) == 0 &&
         ::mprotect(buffer.guards[1], pageBytes(), access) == 0;
}

void VKAPI_CALL describeAsMoltenVk(VkPhysicalDevice device, VkPhysicalDeviceProperties2* all) {
  vkGetPhysicalDeviceProperties2(device, all);
  for (auto* part = static_cast<VkBaseOutStructure*>(all->pNext); part != nullptr; part = part->pNext) {
    if (part->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES) continue;
    reinterpret_cast<VkPhysicalDeviceDriverProperties*>(part)->driverID = VK_DRIVER_ID_MOLTENVK;
    all->properties.driverVersion = 10400;
  }
}

PFN_vkVoidFunction VKAPI_CALL loadAsMoltenVk(VkInstance instance, const char* name) {
  return name == std::string_view("vkGetPhysicalDeviceProperties2")
             ? reinterpret_cast<PFN_vkVoidFunction>(describeAsMoltenVk)
             : loadWithPipelineMemo(instance, name);
}

/// With $MYRIAD_AS_MOLTENVK, the driver goes by that name, and so runs the shaders that Metal would get.
PFN_vkGetInstanceProcAddr chosenLoader() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  return std::getenv("MYRIAD_AS_MOLTENVK") != nullptr ? loadAsMoltenVk : loadWithPipelineMemo;
}

using DeviceKind = std::pair<MyrTier, MyrMeshShaders>;

/// They go while a failure still counts, since that is when the validation layers name what has leaked.
struct SharedDevices : testing::Environment {
  void TearDown() override { devices.clear(); }

  std::map<DeviceKind, GuardedDevice> devices;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): GoogleTest's main must find it, and then owns it
auto& shared_devices = dynamic_cast<SharedDevices&>(*testing::AddGlobalTestEnvironment(new SharedDevices));

}  // namespace

GuardedDevice& sharedDevice(MyrTier tier, MyrMeshShaders meshes) {
  return shared_devices.devices.try_emplace({tier, meshes}, tier, meshes).first->second;
}

MyrLog failingLog() {
  return {.write = [](void*, const char* message) { ADD_FAILURE() << message; }};
}

GuardedDevice::GuardedDevice(MyrTier tier, MyrMeshShaders meshes)
    : Device({.tier = tier,
              .mesh_shaders = meshes,
              .validation = failingLog(),
              .get_instance_proc_addr = chosenLoader()}) {
  if (!std::string_view(properties().deviceName).starts_with("llvmpipe")) return;
  setAllocator(
      {.allocate =
           [](void* self, const MyrGpuRequest* request, MyrGpuMemory* memory) {
             return static_cast<GuardedDevice*>(self)->allocateGuarded(*request, *memory);
           },
       .deallocate = [](void* self,
                        const MyrGpuMemory* memory) { static_cast<GuardedDevice*>(self)->freeGuarded(*memory); },
       .user = this});
}

VkResult GuardedDevice::allocateGuarded(const MyrGpuRequest& request, MyrGpuMemory& memory) const {
  const std::size_t page = pageBytes();
  const auto roundUp = [](std::size_t value, std::size_t step) { return (value + step - 1) / step * step; };
  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  // Two guards, and a page to spare, since the mapping need not start at one.
  const VkMemoryAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .pNext = &flags,
      .allocationSize = request.is_image ? request.size : roundUp(request.size, page) + (3 * page),
      .memoryTypeIndex = request.memory_type};
  VkResult result = vkAllocateMemory(handle(), &info, nullptr, &memory.memory);
  if (result != VK_SUCCESS || request.is_image) return result;

  void* mapped = nullptr;
  result = vkMapMemory(handle(), memory.memory, 0, VK_WHOLE_SIZE, 0, &mapped);
  if (result != VK_SUCCESS) {
    freeGuarded(memory);
    return result;
  }
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  std::byte* before = static_cast<std::byte*>(mapped) + (roundUp(address, page) - address);
  std::byte* after = before + page + roundUp(request.size, page);
  const GuardedBuffer buffer{
      request.name, after - roundUp(request.size, request.alignment), request.size, {before, after}};
  memory.offset = static_cast<VkDeviceSize>(buffer.start - static_cast<std::byte*>(mapped));
  memory.mapped = request.is_mapped ? buffer.start : nullptr;
  if (dirties_) std::memset(buffer.start, 0x5A, buffer.size);
  {
    Guards& guards = allGuards();
    const std::scoped_lock lock(guards.mutex);
    handleFaults(guards);
    guards.buffers.emplace(memory.memory, buffer);
  }
  if (protect(buffer, PROT_NONE)) return VK_SUCCESS;
  freeGuarded(memory);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void GuardedDevice::freeGuarded(const MyrGpuMemory& memory) const {
  Guards& guards = allGuards();
  const std::scoped_lock lock(guards.mutex);
  if (const auto found = guards.buffers.extract(memory.memory)) protect(found.mapped(), PROT_READ | PROT_WRITE);
  vkFreeMemory(handle(), memory.memory, nullptr);
}

}  // namespace test
