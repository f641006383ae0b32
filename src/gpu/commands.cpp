#include "gpu/commands.h"

#include <algorithm>

#include "core/math.h"

namespace myr::gpu {
namespace {

constexpr VkAccessFlags2 kWriteKinds = VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_SHADER_WRITE_BIT |
                                       VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
                                       VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;

/// Adds a use to what a barrier must wait for, and must hold back.
void track(const Commands::Use& use, Access& before, Access& after) {
  if (use.memory == nullptr) return;
  Tracked& memory = *use.memory;
  const bool writes = (use.access.kinds & kWriteKinds) != 0;
  if (!writes && (memory.reads | use.access) == memory.reads) return;  // the last write is already visible there

  const Access conflict{memory.last_write.stages | (writes ? memory.reads.stages : 0),
                        memory.last_write.kinds & kWriteKinds};
  if (conflict.stages != 0) {
    before = before | conflict;
    after = after | use.access;
  }
  memory = writes ? Tracked{.last_write = use.access} : Tracked{memory.last_write, memory.reads | use.access};
}

}  // namespace

Commands::Commands(const Pipelines& pipelines, VkCommandBuffer handle, Timer* timer)
    : device_(&pipelines.device()), layout_(pipelines.layout()), handle_(handle), timer_(timer) {
  if (timer_ != nullptr) timer_->start(handle_);
}

void Commands::use(Uses uses, Uses more) {
  Access before;
  Access after;
  for (const Use& one : uses) track(one, before, after);
  for (const Use& one : more) track(one, before, after);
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

void Commands::prepare(Image& image) {
  if (!image.takeFresh()) return;
  const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                      .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                      .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
                                      .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                      .image = image.handle(),
                                      .subresourceRange = image.whole()};
  const VkDependencyInfo info{
      .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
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

void Commands::bindSecond(const Pipelines& pipelines, VkDescriptorSet set) {
  if (set == VK_NULL_HANDLE) return;
  for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
    device_->vkCmdBindDescriptorSets(handle_, point, pipelines.layout(), 1, 1, &set, 0, nullptr);
  }
}

void Commands::dispatch(VkPipeline pipeline, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  device_->vkCmdDispatch(handle_, x, y, z);
}

void Commands::dispatchMany(VkPipeline pipeline, std::uint32_t workgroups) {
  constexpr std::uint32_t kRow = 65'535;
  dispatch(pipeline, std::min(workgroups, kRow), divideRoundingUp(workgroups, kRow));
}

void Commands::dispatchIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  device_->vkCmdDispatchIndirect(handle_, buffer.handle(), offset);
}

void Commands::beginDrawing(const Attachments& attachments) {
  const auto attach = [&](VkImageView view) {
    return VkRenderingAttachmentInfo{
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = view,
        .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
        .loadOp = attachments.clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD};
  };
  const VkRenderingAttachmentInfo color = attach(attachments.color);
  const VkRenderingAttachmentInfo depth = attach(attachments.depth);
  const VkExtent2D size = attachments.size;
  const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                             .renderArea = {attachments.origin, size},
                             .layerCount = attachments.layers,
                             .colorAttachmentCount = attachments.color == VK_NULL_HANDLE ? 0U : 1U,
                             .pColorAttachments = &color,
                             .pDepthAttachment = attachments.depth == VK_NULL_HANDLE ? nullptr : &depth};
  const VkViewport viewport{.x = static_cast<float>(attachments.origin.x),
                            .y = static_cast<float>(attachments.origin.y),
                            .width = static_cast<float>(size.width),
                            .height = static_cast<float>(size.height),
                            .maxDepth = 1.0F};
  device_->vkCmdBeginRendering(handle_, &info);
  device_->vkCmdSetViewport(handle_, 0, 1, &viewport);
  device_->vkCmdSetScissor(handle_, 0, 1, &info.renderArea);
  device_->vkCmdSetDepthCompareOp(handle_,
                                  attachments.reversed ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL);
  cullBackFaces(false);
}

void Commands::endDrawing() { device_->vkCmdEndRendering(handle_); }

void Commands::cullBackFaces(bool culls) {
  device_->vkCmdSetCullMode(handle_, culls ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
}

void Commands::bindIndices(const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindIndexBuffer(handle_, buffer.handle(), offset, VK_INDEX_TYPE_UINT32);
}

void Commands::draw(VkPipeline pipeline, std::uint32_t vertices, std::uint32_t instances) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  device_->vkCmdDraw(handle_, vertices, instances, 0, 0);
}

void Commands::drawIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  device_->vkCmdDrawIndirect(handle_, buffer.handle(), offset, 1, 0);
}

void Commands::drawIndexedIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  device_->vkCmdDrawIndexedIndirect(handle_, buffer.handle(), offset, 1, 0);
}

void Commands::drawMeshesIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset) {
  device_->vkCmdBindPipeline(handle_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  device_->vkCmdDrawMeshTasksIndirectEXT(handle_, buffer.handle(), offset, 1, 0);
}

void Commands::fill(const Buffer& buffer, std::uint32_t word, std::uint64_t size, std::uint64_t offset) {
  device_->vkCmdFillBuffer(handle_, buffer.handle(), offset, size, word);
}

void Commands::write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset) {
  constexpr std::size_t kMostBytes = 65'536;  // of one command
  for (std::size_t done = 0; done < bytes.size(); done += kMostBytes) {
    device_->vkCmdUpdateBuffer(handle_, buffer.handle(), offset + done, std::min(bytes.size() - done, kMostBytes),
                               &bytes[done]);
  }
}

void Commands::copy(const Buffer& from, const Buffer& to) {
  copy(from.handle(), to, 0, std::min(from.size(), to.size()));
}

void Commands::copy(VkBuffer from, const Buffer& to, std::uint64_t offset, std::uint64_t size) {
  const VkBufferCopy region{.dstOffset = offset, .size = size};
  device_->vkCmdCopyBuffer(handle_, from, to.handle(), 1, &region);
}

void Commands::copy(const Image& from, const Image& to) {
  const VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
  const VkImageCopy region{.srcSubresource = color,
                           .dstSubresource = color,
                           .extent = {std::min(from.shape().size.width, to.shape().size.width),
                                      std::min(from.shape().size.height, to.shape().size.height), 1}};
  device_->vkCmdCopyImage(handle_, from.handle(), VK_IMAGE_LAYOUT_GENERAL, to.handle(), VK_IMAGE_LAYOUT_GENERAL, 1,
                          &region);
}

void Commands::copy(VkBuffer from, const Image& to, std::span<const VkBufferImageCopy> regions) {
  device_->vkCmdCopyBufferToImage(handle_, from, to.handle(), VK_IMAGE_LAYOUT_GENERAL,
                                  static_cast<std::uint32_t>(regions.size()), regions.data());
}

}  // namespace myr::gpu
