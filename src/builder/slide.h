// How far simplifying has moved a texture: from a point of a simplified triangle to where the source has that point's
// material and UVs. It is the texture deviation of Cohen, Olano and Manocha, "Appearance-Preserving Simplification"
// (1998), at sample points.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/maps.h"
#include "builder/texturing.h"
#include "builder/triangle_tree.h"

namespace myr::builder {

class SlideGauge {
 public:
  /// `tree` is of the clusters in `source`. It and `texturing` must outlive this.
  SlideGauge(std::span<const Cluster> source, const TriangleTree& tree, const Texturing& texturing);

  /// The larger of `known` and the furthest slide on any textured triangle, in grid steps.
  [[nodiscard]] float measure(std::span<const Cluster> simplified, float known) const;
  /// The same for one triangle. `hint` is a triangle of the tree that is near, before and after.
  [[nodiscard]] float measure(const Corners& corners, float known, std::uint32_t& hint) const;

 private:
  struct Mapping {
    std::array<Texturing::Uvs, 3> uvs{};
    std::uint32_t material = 0;
  };

  [[nodiscard]] Mapping mappingOf(const Corners& corners, std::size_t pair) const;
  /// Leaves out the corners that are `done`.
  [[nodiscard]] float measureRest(const Corners& corners, const std::array<bool, 3>& done, float known,
                                  std::uint32_t& hint) const;

  const TriangleTree* tree_;
  const Texturing* texturing_;
  /// For each pair of sets, in the tree's order; empty if nothing is textured.
  std::vector<std::vector<Mapping>> mappings_;
};

}  // namespace myr::builder
