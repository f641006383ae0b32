#pragma once

#include <cstdint>
#include <span>

#include "gpu/buffer.h"
#include "gpu/device.h"

namespace myr::gpu {

using SpirV = std::span<const std::uint32_t>;
using Pipeline = Owned<VkPipeline>;

/// Makes pipelines that all have the same layout: push constants, and one set with a uniform buffer at binding 0 and
/// storage images after it. Everything else is reached by address.
class Pipelines {
 public:
  static constexpr std::uint32_t kPushBytes = 32;
  static constexpr std::uint32_t kImageCount = 2;
  static constexpr VkShaderStageFlags kStages =
      VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

  /// `device` must outlive this. `features` is specialisation constant 1 of every pipeline that it makes.
  explicit Pipelines(const Device& device, std::uint32_t features = 0);

  /// `variant` is specialisation constant 0.
  [[nodiscard]] Pipeline compute(SpirV code, const char* name, std::uint32_t variant = 0) const;
  /// Draws triangle lists with no vertex buffers and no attachments.
  [[nodiscard]] Pipeline graphics(SpirV vertex, SpirV fragment, VkCullModeFlags cull, const char* name,
                                  std::uint32_t variant = 0) const;

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
  [[nodiscard]] const VkDescriptorSetLayout& setLayout() const { return set_layout_.get(); }

 private:
  [[nodiscard]] Pipeline own(VkPipeline pipeline, const char* name) const;

  const Device* device_;
  std::uint32_t features_;
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkPipelineLayout> layout_;
};

/// One set of that layout.
class DescriptorSet {
 public:
  explicit DescriptorSet(const Pipelines& pipelines);

  /// Null images are left unwritten. No frame in flight may be using the set.
  void write(const Buffer& constants, std::span<const VkImageView, Pipelines::kImageCount> images) const;
  [[nodiscard]] const VkDescriptorSet& handle() const { return set_; }

 private:
  const Device* device_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace myr::gpu
