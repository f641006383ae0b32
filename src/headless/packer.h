#pragma once

#include "headless/functions.h"
#include "headless/pack.h"

namespace myr::headless {

/// The pipelines that turn a target's images into arrays.
class Packer {
 public:
  /// Binding 0 of a set is the image, and binding 1 the depth that goes with ids.
  static constexpr std::uint32_t kBindings = 2;

  /// `vk` must outlive this.
  Packer(const Functions& vk, VkDevice device, VkPipelineCache cache);

  [[nodiscard]] VkDescriptorSetLayout setLayout() const { return set_layout_.get(); }
  void record(VkCommandBuffer commands, VkDescriptorSet images, const layout::PackArguments& arguments,
              std::uint32_t view_count) const;

 private:
  const Functions* vk_;
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> of_floats_;
  Owned<VkPipeline> of_ids_;
};

}  // namespace myr::headless
