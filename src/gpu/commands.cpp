#include "gpu/commands.h"

namespace myr::gpu {
namespace {

constexpr VkAccessFlags2 kWriteKinds = VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_SHADER_WRITE_BIT;

}  // namespace

Commands::Commands(const Pipelines& pipelines, VkCommandBuffer handle, Timer* timer)
    : device_(&pipelines.device()), layout_(pipelines.layout()), handle_(handle), timer_(timer) {
  if (timer_ != nullptr) timer_->start(handle_);
}

void Commands::use(std::initializer_list<Use> uses) {
  Access before;
  Access after;
  for (const auto& [buffer, access] : uses) {
    Buffer::History& history = buffer->history();
    const bool writes = (access.kinds & kWriteKinds) != 0;
    if (!writes && (history.reads | access) == history.reads) continue;  // the last write is already visible there

    const Access conflict{history.write.stages | (writes ? history.reads.stages : 0),
                          history.write.kinds & kWriteKinds};
    if (conflict.stages != 0) {
      before = before | conflict;
      after = after | access;
    }
    history = writes ? Buffer::History{.write = access} : Buffer::History{history.write, history.reads | access};
  }
  if (before.stages == 0) return;

  const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                 .srcStageMask = before.stages,
                                 .srcAccessMask = before.kinds,
                                 .dstStageMask = after.stages,
                                 .dstAccessMask = after.kinds};
  const VkDependencyInfo info{
      .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
  device_->vkCmdPipelineBarrier2(handle_, &info);
}

void Commands::beginPass(const char* name) {
  if (device_->vkCmdBeginDebugUtilsLabelEXT == nullptr) return;
  const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
  device_->vkCmdBeginDebugUtilsLabelEXT(handle_, &label);
}

void Commands::endPass(const char* name) {
  if (timer_ != nullptr) timer_->endPass(handle_, name);
  if (device_->vkCmdEndDebugUtilsLabelEXT != nullptr) device_->vkCmdEndDebugUtilsLabelEXT(handle_);
}

void Commands::bind(const DescriptorSet& set) {
  for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
    device_->vkCmdBindDescriptorSets(handle_, point, layout_, 0, 1, &set.handle(), 0, nullptr);
  }
}

void Commands::dispatch(const Pipeline& pipeline, std::uint32_t x, std::uint32_t y) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
  device_->vkCmdDispatch(handle_, x, y, 1);
}

void Commands::dispatchIndirect(const Pipeline& pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.get());
  device_->vkCmdDispatchIndirect(handle_, buffer.handle(), offset);
}

void Commands::beginDrawing(VkExtent2D size) {
  const VkRenderingInfo info{
      .sType = VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = {.extent = size}, .layerCount = 1};
  const VkViewport viewport{
      .width = static_cast<float>(size.width), .height = static_cast<float>(size.height), .maxDepth = 1.0F};
  device_->vkCmdBeginRendering(handle_, &info);
  device_->vkCmdSetViewport(handle_, 0, 1, &viewport);
  device_->vkCmdSetScissor(handle_, 0, 1, &info.renderArea);
}

void Commands::endDrawing() { device_->vkCmdEndRendering(handle_); }

void Commands::drawIndirect(const Pipeline& pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.get());
  device_->vkCmdDrawIndirect(handle_, buffer.handle(), offset, 1, 0);
}

void Commands::zero(const Buffer& buffer, std::uint64_t size) {
  device_->vkCmdFillBuffer(handle_, buffer.handle(), 0, size, 0);
}

}  // namespace myr::gpu
