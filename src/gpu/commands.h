#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/pipelines.h"
#include "gpu/timer.h"

namespace myr::gpu {

constexpr Access kCopyFrom{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT};
constexpr Access kCopyTo{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Access kIndirect{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
constexpr Access kIndices{VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT, VK_ACCESS_2_INDEX_READ_BIT};
constexpr Access kComputeRead{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                              VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT};
constexpr Access kComputeWrite = kComputeRead | Access{0, VK_ACCESS_2_SHADER_WRITE_BIT};
constexpr Access kDrawRead{VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
                           kComputeRead.kinds};
constexpr Access kDrawWrite{VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, kComputeWrite.kinds};
constexpr Access kColorAttachment{VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                  VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT};
constexpr Access kDepthAttachment{
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
constexpr Access kHostRead{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

/// What a draw goes to. Either may be null, and both are in VK_IMAGE_LAYOUT_GENERAL.
struct Attachments {
  VkOffset2D origin{};
  VkExtent2D size{};
  std::uint32_t layers = 1;
  VkImageView color = VK_NULL_HANDLE;
  VkImageView depth = VK_NULL_HANDLE;
  bool clear = false;    ///< To zero; or else they are kept.
  bool reversed = true;  ///< Whether greater depths are nearer.
};

/// Records into the host's command buffer. Work says what it will use, and barriers follow from that.
class Commands {
 public:
  struct Use {
    Tracked* memory;  ///< May be null.
    Access access;
  };
  using Uses = std::initializer_list<Use>;

  /// `timer` may be null.
  Commands(const Pipelines& pipelines, VkCommandBuffer handle, Timer* timer);

  /// Waits for whatever conflicts with these uses. Everything recorded until the next call may run at once.
  void use(Uses uses, Uses more = {});
  /// Call before an image's first use.
  void prepare(Image& image);

  /// Runs `record` as a pass that captures and timings know by `name`, which must be a literal.
  template <typename Record>
  void pass(const char* name, const Record& record) {
    beginPass(name);
    record();
    endPass(name);
  }

  void bind(const DescriptorSet& set);
  /// As set 1 of those pipelines, if it is not null. Set 0 and what was pushed stay.
  void bindSecond(const Pipelines& pipelines, VkDescriptorSet set);
  template <typename Arguments>
  void push(const Arguments& arguments) {
    static_assert(sizeof arguments <= Pipelines::kPushBytes);
    device_->vkCmdPushConstants(handle_, layout_, kAllStages, 0, sizeof arguments, &arguments);
  }

  void dispatch(VkPipeline pipeline, std::uint32_t x, std::uint32_t y, std::uint32_t z = 1);
  /// In rows as long as every device allows. The last row may have more workgroups than were asked for.
  void dispatchMany(VkPipeline pipeline, std::uint32_t workgroups);
  void dispatchIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset);

  /// Both faces of triangles are drawn, until `cullBackFaces` says otherwise.
  void beginDrawing(const Attachments& attachments);
  void endDrawing();
  void cullBackFaces(bool culls);
  /// Of 32 bits each.
  void bindIndices(const Buffer& buffer, std::uint64_t offset);
  void draw(VkPipeline pipeline, std::uint32_t vertices, std::uint32_t instances);
  void drawIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset);
  void drawIndexedIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset);
  void drawMeshesIndirect(VkPipeline pipeline, const Buffer& buffer, std::uint64_t offset);

  void fill(const Buffer& buffer, std::uint32_t word, std::uint64_t size = VK_WHOLE_SIZE, std::uint64_t offset = 0);
  void write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset = 0);
  template <typename T>
  void update(const Buffer& buffer, const T& value, std::uint64_t offset = 0) {
    write(buffer, std::as_bytes(std::span(&value, 1)), offset);
  }
  /// These two copy as much as both hold.
  void copy(const Buffer& from, const Buffer& to);
  void copy(const Image& from, const Image& to);
  /// From the start of `from`.
  void copy(VkBuffer from, const Buffer& to, std::uint64_t offset, std::uint64_t size);
  void copy(VkBuffer from, const Image& to, std::span<const VkBufferImageCopy> regions);

 private:
  void beginPass(const char* name);
  void endPass(const char* name);

  const Device* device_;
  VkPipelineLayout layout_;
  VkCommandBuffer handle_;
  Timer* timer_;
};

}  // namespace myr::gpu
