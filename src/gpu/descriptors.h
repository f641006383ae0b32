// The one descriptor set. Everything that it does not hold is reached by address.
#pragma once

#include <array>
#include <cstdint>

#include "gpu/buffer.h"

namespace myr::gpu {

constexpr VkShaderStageFlags kAllStages = VK_SHADER_STAGE_ALL;
constexpr std::uint32_t kTextureBindings = 16;
constexpr std::uint32_t kSurfaceBindings = 5;
constexpr std::uint32_t kSampledImages = kTextureBindings + 3;
constexpr std::uint32_t kStorageImages = kSurfaceBindings + 3;
/// Bytes into the constants at which their second block starts. It suits every device's alignment.
constexpr std::uint32_t kSecondBlockOffset = 512;

/// In the order of their bindings, from 0. Null images are left unwritten.
struct Bindings {
  const Buffer* constants = nullptr;          ///< Its second block has the last binding.
  VkImageView color_target = VK_NULL_HANDLE;  ///< This and the next are for storage, like the last two.
  VkImageView depth_target = VK_NULL_HANDLE;
  VkImageView color_attachment = VK_NULL_HANDLE;
  VkImageView depth_attachment = VK_NULL_HANDLE;
  std::array<VkImageView, kTextureBindings> textures{};  ///< Their sampler follows.
  VkImageView host_depth = VK_NULL_HANDLE;
  std::array<VkImageView, kSurfaceBindings> surface_targets{};
  VkImageView id_target = VK_NULL_HANDLE;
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
