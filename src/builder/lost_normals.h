#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/triangle_tree.h"
#include "core/image.h"

namespace myr::builder {

/// Measures how far a simplified cluster's normals are from the source's. Threads may share one.
class NormalGauge {
 public:
  /// `tree` is of the clusters in `source`, and must outlive this.
  NormalGauge(std::span<const Cluster> source, const TriangleTree& tree);

  /// As Cluster::lost_normals. It takes the median over the cluster's area: a few lost bevels do not roughen the flat
  /// plates between them.
  [[nodiscard]] std::uint32_t measure(const Cluster& simplified) const;

 private:
  /// Of a triangle of the tree.
  struct Facet {
    std::array<glm::i8vec2, 3> normals;
    std::uint8_t lost_normals;
  };

  [[nodiscard]] glm::vec3 normalNear(std::uint32_t triangle, const glm::vec3& point) const;

  const TriangleTree* tree_;
  std::vector<Facet> facets_;
};

/// Fills in the alpha of the levels of an image of normals, as findNormalImages describes it.
void recordLostNormals(std::span<Image> levels);

}  // namespace myr::builder
