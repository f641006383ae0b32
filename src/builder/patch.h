#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "format/cluster.h"

namespace myr::builder {

using format::Cluster;
using format::Vertex;

using Triangle = std::array<glm::vec3, 3>;

inline float squaredDistance(const glm::vec3& a, const glm::vec3& b) { return glm::dot(a - b, a - b); }
inline glm::vec3 centroid(const Triangle& triangle) { return (triangle[0] + triangle[1] + triangle[2]) / 3.0F; }

inline Triangle triangleOf(const Cluster& cluster, std::size_t index) {
  const glm::u8vec3 corners = cluster.triangles[index];
  return {cluster.vertices[corners.x].position, cluster.vertices[corners.y].position,
          cluster.vertices[corners.z].position};
}

/// A quantised piece of surface of any size: a whole mesh, or a group while it is simplified.
struct Patch {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Three a triangle.

  [[nodiscard]] std::size_t triangleCount() const { return indices.size() / 3; }
  [[nodiscard]] Triangle triangle(std::size_t index) const {
    const auto at = [&](std::size_t corner) { return vertices[indices[(3 * index) + corner]].position; };
    return {at(0), at(1), at(2)};
  }
  /// Exact: grid coordinates fit a float.
  [[nodiscard]] std::vector<glm::vec3> positions() const;

  [[nodiscard]] Box bounds() const;

  struct Bulk {
    double area = 0.0;
    double volume = 0.0;  ///< Between it and the grid's origin; it means little unless the patch is closed.
  };
  [[nodiscard]] Bulk bulk() const;
  /// The square root of the mean area of a triangle.
  [[nodiscard]] float meanEdge() const;

  void append(const Cluster& cluster);
  /// Merges equal vertices and drops unused ones.
  void weld();
  /// Gives all corners of each triangle the material that `materials` names for it, copying vertices as needed.
  void assignMaterials(std::span<const std::uint32_t> materials);
  /// After simplifying: drops triangles with two corners at one point, gives each of the rest one material, and welds.
  void tidy();
};

/// For each position, the index of the first that equals it. Neighbours are found by position, never by vertex:
/// creases and seams split vertices without opening the surface.
std::vector<std::uint32_t> findPoints(std::span<const glm::vec3> positions);

/// For each vertex, the number of its connected piece; they count from 0. `points` is from findPoints.
std::vector<std::uint32_t> findPieces(std::span<const std::uint32_t> points, std::span<const std::uint32_t> indices);

}  // namespace myr::builder
