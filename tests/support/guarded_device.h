#pragma once

#include <atomic>

#include "host/device.h"

namespace test {

/// Any message fails the test.
MyrLog failingLog();

/// The best device, under the validation layers with their synchronisation checks. Those cannot see what shaders reach
/// by address, but lavapipe's buffers are the process's own memory. So there, each buffer of a renderer ends at an
/// unreadable page, to within its alignment, and starts within a page of another; and a fault names the buffer. On a
/// GPU, renderers allocate as usual.
class GuardedDevice : public app::Device {
 public:
  explicit GuardedDevice(MyrTier tier = MYR_TIER_AUTO, MyrMeshShaders meshes = MYR_MESH_SHADERS_AUTO);
  GuardedDevice(GuardedDevice&&) = delete;

  [[nodiscard]] bool isGuarded() const { return vulkan().gpu_allocator.allocate != nullptr; }
  /// Whether guarded buffers start full of garbage from now on, as those from an engine's allocator may.
  void dirtyNewBuffers(bool dirties) { dirties_ = dirties; }

 private:
  VkResult allocateGuarded(const MyrGpuRequest& request, MyrGpuMemory& memory) const;
  void freeGuarded(const MyrGpuMemory& memory) const;

  std::atomic<bool> dirties_ = false;
};

/// One for all of a process's tests, which so share their pipelines.
GuardedDevice& sharedDevice(MyrTier tier = MYR_TIER_AUTO, MyrMeshShaders meshes = MYR_MESH_SHADERS_AUTO);

}  // namespace test
