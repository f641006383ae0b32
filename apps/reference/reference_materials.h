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

  /// As ReferenceRenderer::readMasksAtFullSize. `materials` are those that this was made with.
  void readMasksAtFullSize(std::span<const MyrMaterial> materials);

  [[nodiscard]] const VkDescriptorSet& set(std::uint32_t material) const { return sets_.sets[material]; }
  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }

 private:
  void addImage(const MyrImage& image);
  void writeMaps(std::uint32_t index, const MyrMaterial& material, bool base_has_mips);
  VkSampler samplerFor(const MyrMap& map, bool has_mips);

  const Device* device_;
  std::vector<Image> images_;  ///< The last is white.
  std::map<std::tuple<MyrWrap, MyrWrap, bool, bool>, Owned<VkSampler>> samplers_;
  Buffer parameters_;
  DescriptorSets sets_;
  std::uint64_t bytes_ = 0;
};

}  // namespace app
