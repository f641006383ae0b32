#pragma once

#include <myriad/renderer.h>

#include <array>
#include <functional>
#include <span>

namespace myr::godot {

/// Godot gives an extension no command buffer. So Myriad's frames are submitted on their own, to Godot's queue, each
/// just before the frame of Godot's that reads its images.
class Frames {
 public:
  Frames(const MyrVulkan& vulkan, VkQueue queue, std::uint32_t queue_family, MyrRenderer* renderer);
  /// Waits for the GPU.
  ~Frames();
  Frames(const Frames&) = delete;
  Frames& operator=(const Frames&) = delete;

  /// `draw` must write every pixel of `targets`, which are left ready for Godot's shaders to sample.
  void submit(std::span<const VkImage> targets, const std::function<void(VkCommandBuffer)>& draw);

 private:
  struct Slot {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence fence = VK_NULL_HANDLE;
    std::uint64_t frame = 0;  ///< Myriad's number for what is in flight, or 0.
  };

#define MYR_FRAME_FUNCTIONS(X) \
  X(vkAllocateCommandBuffers)  \
  X(vkBeginCommandBuffer)      \
  X(vkCmdPipelineBarrier)      \
  X(vkCreateCommandPool)       \
  X(vkCreateFence)             \
  X(vkDestroyCommandPool)      \
  X(vkDestroyFence)            \
  X(vkEndCommandBuffer)        \
  X(vkQueueSubmit)             \
  X(vkResetFences)             \
  X(vkWaitForFences)
  struct Functions {
#define MYR_DECLARE(name) PFN_##name name = nullptr;
    MYR_FRAME_FUNCTIONS(MYR_DECLARE)
#undef MYR_DECLARE
  };

  void complete(Slot& slot, std::uint64_t timeout_ns);
  void changeLayouts(VkCommandBuffer commands, std::span<const VkImage> images, VkImageLayout from,
                     VkImageLayout to) const;
  void destroy();

  Functions vk_;
  VkDevice device_;
  VkQueue queue_;
  MyrRenderer* renderer_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::array<Slot, 4> slots_;  ///< The oldest first. Godot has at most three frames in flight, so none is waited for.
};

}  // namespace myr::godot
