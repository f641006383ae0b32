#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "common/contents.h"
#include "reference/reference_pipelines.h"

namespace app {

/// A source's images, each at its own size with mips that the GPU makes, and a descriptor set for each material.
class ReferenceMaterials {
 public:
  /// `device` must outlive this.
  ReferenceMaterials(const Device& device, const ReferencePipelines& pipelines, const MyrContents* contents,
                     std::span<const MyrMaterial> materials);

  [[nodiscard]] const VkDescriptorSet& set(std::uint32_t material) const { return sets_.sets[material]; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  void addImage(const MyrImage& image);
  VkSampler samplerFor(const MyrMap& map);

  const Device* device_;
  std::vector<Image> images_;  ///< The last is white.
  std::map<std::tuple<MyrWrap, MyrWrap, bool>, Owned<VkSampler>> samplers_;
  Buffer parameters_;
  DescriptorSets sets_;
  std::uint64_t bytes_ = 0;
};

}  // namespace app
