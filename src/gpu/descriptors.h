// The one descriptor set. Everything that it does not hold is reached by address.
#pragma once

#include <array>
#include <cstdint>

#include "gpu/buffer.h"

namespace myr::gpu {

constexpr VkShaderStageFlags kAllStages =
    VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
constexpr std::uint32_t kTextureBindings = 16;

/// Null images are left unwritten.
struct Bindings {
  const Buffer* constants = nullptr;                     ///< Binding 0.
  std::array<VkImageView, 2> targets{};                  ///< Storage images, at 1 and 2.
  std::array<VkImageView, 2> attachments{};              ///< Sampled images, at 3 and 4.
  std::array<VkImageView, kTextureBindings> textures{};  ///< An array of those, at 5. Their sampler is at 6.
};

class SetLayout {
 public:
  /// `device` must outlive this.
  explicit SetLayout(const Device& device);

  [[nodiscard]] const Device& device() const { return *device_; }
  [[nodiscard]] const VkDescriptorSetLayout& handle() const { return layout_.get(); }

 private:
  const Device* device_;
  Owned<VkSampler> sampler_;
  Owned<VkDescriptorSetLayout> layout_;
};

class DescriptorSet {
 public:
  explicit DescriptorSet(const SetLayout& layout);

  /// No frame in flight may be using the set.
  void write(const Bindings& bindings) const;
  [[nodiscard]] const VkDescriptorSet& handle() const { return set_; }

 private:
  const Device* device_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace myr::gpu
