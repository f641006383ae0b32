#include "game/render/frames.h"

#include "game/common/call.h"

namespace game {

Frames::Frames(engine::Gpu& gpu, MyrRenderer* renderer) : gpu_(&gpu), renderer_(renderer) {
  VkCommandPool pool = gpu.create(vkCreateCommandPool, vkDestroyCommandPool,
                                  {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                   .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                   .queueFamilyIndex = gpu.queueFamily()});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  for (Slot& each : slots_) {
    engine::check(vkAllocateCommandBuffers(gpu.vulkan().device, &info, &each.commands));
    each.done = gpu.create(vkCreateFence, vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  }
}

Frames::~Frames() { vkQueueWaitIdle(gpu_->queue()); }

void Frames::complete(Slot& oldest) {
  if (oldest.frame == 0) return;
  engine::check(vkWaitForFences(gpu_->vulkan().device, 1, &oldest.done, VK_TRUE, UINT64_MAX));
  engine::check(vkResetFences(gpu_->vulkan().device, 1, &oldest.done));
  call(myrCompleteFrame, renderer_, std::exchange(oldest.frame, 0));
}

void Frames::finish() {
  for (uint64_t age = 0; age < kFramesInFlight; ++age) complete(slots_.at((submitted_ + age) % kFramesInFlight));
}

VkCommandBuffer Frames::begin() {
  wait();
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  engine::check(vkBeginCommandBuffer(slot().commands, &info));
  slot().frame = get<uint64_t>(myrBeginFrame, renderer_, slot().commands);
  return slot().commands;
}

void Frames::submit(const Semaphores& semaphores) {
  engine::check(vkEndCommandBuffer(slot().commands));
  const uint32_t shown = semaphores.acquired != VK_NULL_HANDLE ? 1 : 0;
  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .waitSemaphoreCount = shown,
                          .pWaitSemaphores = &semaphores.acquired,
                          .pWaitDstStageMask = &stage,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &slot().commands,
                          .signalSemaphoreCount = shown,
                          .pSignalSemaphores = &semaphores.drawn};
  engine::check(vkQueueSubmit(gpu_->queue(), 1, &info, slot().done));
  ++submitted_;
}

}  // namespace game
