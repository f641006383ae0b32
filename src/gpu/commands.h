#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "gpu/buffer.h"
#include "gpu/pipelines.h"
#include "gpu/timer.h"

namespace myr::gpu {

constexpr Access kCopyTo{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Access kIndirect{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
constexpr Access kComputeRead{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                              VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT};
constexpr Access kComputeWrite = kComputeRead | Access{0, VK_ACCESS_2_SHADER_WRITE_BIT};
constexpr Access kDrawRead{VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                           kComputeRead.kinds};
constexpr Access kDrawWrite{VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, kComputeWrite.kinds};
constexpr Access kHostRead{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

/// Records into the host's command buffer. Work says what it will use, and barriers follow from that.
class Commands {
 public:
  struct Use {
    Buffer* buffer;
    Access access;
  };

  /// `timer` may be null.
  Commands(const Pipelines& pipelines, VkCommandBuffer handle, Timer* timer);

  /// Waits for whatever conflicts with these uses. Everything recorded until the next call may run at once.
  void use(std::initializer_list<Use> uses);

  /// Runs `record` as a pass that captures and timings know by `name`, which must be a literal.
  template <typename Record>
  void pass(const char* name, const Record& record) {
    beginPass(name);
    record();
    endPass(name);
  }

  void bind(const DescriptorSet& set);
  template <typename Arguments>
  void push(const Arguments& arguments) {
    static_assert(sizeof arguments <= Pipelines::kPushBytes);
    device_->vkCmdPushConstants(handle_, layout_, Pipelines::kStages, 0, sizeof arguments, &arguments);
  }

  void dispatch(const Pipeline& pipeline, std::uint32_t x, std::uint32_t y);
  void dispatchIndirect(const Pipeline& pipeline, const Buffer& buffer, std::uint64_t offset);

  /// Draws without attachments, between these two.
  void beginDrawing(VkExtent2D size);
  void endDrawing();
  void drawIndirect(const Pipeline& pipeline, const Buffer& buffer, std::uint64_t offset);

  void zero(const Buffer& buffer, std::uint64_t size = VK_WHOLE_SIZE);
  template <typename T>
  void update(const Buffer& buffer, const T& value) {
    device_->vkCmdUpdateBuffer(handle_, buffer.handle(), 0, sizeof value, &value);
  }

 private:
  void beginPass(const char* name);
  void endPass(const char* name);

  const Device* device_;
  VkPipelineLayout layout_;
  VkCommandBuffer handle_;
  Timer* timer_;
};

}  // namespace myr::gpu
