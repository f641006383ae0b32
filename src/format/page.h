#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/cluster.h"
#include "format/hierarchy.h"

namespace myr::format {

/// The packed clusters of one group. Device addresses are not bounds-checked, so a Page exists only once it is known
/// that a shader reading it stays inside it, inside its mesh's tree, bones and morph targets, and inside the asset's
/// materials.
class Page {
 public:
  Page(std::vector<std::uint32_t> words, const Hierarchy& mesh, std::uint32_t group, std::size_t material_count);

  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
  [[nodiscard]] std::vector<std::uint32_t> takeWords() && { return std::move(words_); }
  [[nodiscard]] std::uint32_t clusterCount() const { return cluster_count_; }
  [[nodiscard]] layout::Cluster record(std::uint32_t cluster) const;
  /// Its stream of ranges, and its blocks of depth bias and deformations.
  [[nodiscard]] std::span<const std::uint32_t> extras(std::uint32_t cluster) const;
  /// Its block of UVs from the third set on.
  [[nodiscard]] std::span<const std::uint32_t> moreUvs(std::uint32_t cluster) const;
  /// For tools and tests; drawing decodes on the GPU.
  [[nodiscard]] Cluster decode(std::uint32_t cluster) const;

 private:
  std::vector<std::uint32_t> words_;
  std::uint32_t cluster_count_;
};

}  // namespace myr::format
