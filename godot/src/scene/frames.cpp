#include "scene/frames.h"

#include <algorithm>
#include <exception>
#include <string>
#include <vector>

#include "binding/calls.h"

namespace myr::godot {
namespace {

void check(VkResult result) {
  if (result < VK_SUCCESS) throw std::runtime_error("Vulkan failed, with error " + std::to_string(result));
}

}  // namespace

Frames::Frames(const MyrVulkan& vulkan, VkQueue queue, std::uint32_t queue_family, MyrRenderer* renderer)
    : device_(vulkan.device), queue_(queue), renderer_(renderer) {
#define MYR_LOAD(name) vk_.name = reinterpret_cast<PFN_##name>(vulkan.get_instance_proc_addr(vulkan.instance, #name));
  MYR_FRAME_FUNCTIONS(MYR_LOAD)
#undef MYR_LOAD
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                     .queueFamilyIndex = queue_family};
  check(vk_.vkCreateCommandPool(device_, &pool, nullptr, &pool_));
  const VkCommandBufferAllocateInfo commands{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool_, .commandBufferCount = 1};
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  try {
    for (Slot& slot : slots_) {
      check(vk_.vkAllocateCommandBuffers(device_, &commands, &slot.commands));
      check(vk_.vkCreateFence(device_, &fence, nullptr, &slot.fence));
    }
  } catch (...) {
    destroy();
    throw;
  }
}

Frames::~Frames() { destroy(); }

void Frames::destroy() {
  for (const Slot& slot : slots_) {
    if (slot.frame != 0) vk_.vkWaitForFences(device_, 1, &slot.fence, VK_TRUE, UINT64_MAX);
    vk_.vkDestroyFence(device_, slot.fence, nullptr);
  }
  vk_.vkDestroyCommandPool(device_, pool_, nullptr);
}

void Frames::submit(std::span<const VkImage> targets, const std::function<void(VkCommandBuffer)>& draw) {
  complete(slots_.front(), UINT64_MAX);
  std::ranges::rotate(slots_, slots_.begin() + 1);
  for (Slot& other : slots_) complete(other, 0);

  Slot& slot = slots_.back();
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vk_.vkResetFences(device_, 1, &slot.fence));
  check(vk_.vkBeginCommandBuffer(slot.commands, &begin));
  changeLayouts(slot.commands, targets, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
  const auto frame = get<std::uint64_t>(myrBeginFrame, renderer_, slot.commands);
  // A frame that has begun must be submitted, whatever becomes of its views.
  std::exception_ptr failure;
  try {
    draw(slot.commands);
  } catch (...) {
    failure = std::current_exception();
  }
  changeLayouts(slot.commands, targets, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
  check(vk_.vkEndCommandBuffer(slot.commands));

  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot.commands};
  check(vk_.vkQueueSubmit(queue_, 1, &info, slot.fence));
  slot.frame = frame;
  if (failure) std::rethrow_exception(failure);
}

void Frames::complete(Slot& slot, std::uint64_t timeout_ns) {
  if (slot.frame == 0) return;
  const VkResult result = vk_.vkWaitForFences(device_, 1, &slot.fence, VK_TRUE, timeout_ns);
  check(result);
  if (result == VK_SUCCESS) call(myrCompleteFrame, renderer_, std::exchange(slot.frame, 0));
}

void Frames::changeLayouts(VkCommandBuffer commands, std::span<const VkImage> images, VkImageLayout from,
                           VkImageLayout to) const {
  std::vector<VkImageMemoryBarrier> barriers;
  for (VkImage image : images) {
    barriers.push_back({.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                        .oldLayout = from,
                        .newLayout = to,
                        .image = image,
                        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}});
  }
  vk_.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                           nullptr, 0, nullptr, static_cast<std::uint32_t>(barriers.size()), barriers.data());
}

}  // namespace myr::godot
