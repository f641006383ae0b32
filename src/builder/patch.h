#pragma once

#include <algorithm>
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
inline glm::vec3 pointAt(const Triangle& triangle, const glm::vec3& shares) {
  return (triangle[0] * shares.x) + (triangle[1] * shares.y) + (triangle[2] * shares.z);
}
/// Twice its area long.
inline glm::vec3 normalOf(const Triangle& triangle) {
  return glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
}
inline float areaOf(const Triangle& triangle) { return glm::length(normalOf(triangle)) / 2.0F; }
/// Across its longest edge.
inline float widthOf(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const float longest = std::sqrt(std::max({squaredDistance(a, b), squaredDistance(b, c), squaredDistance(c, a)}));
  return longest > 0.0F ? 2.0F * areaOf(triangle) / longest : 0.0F;
}
inline Box boxOf(const Triangle& triangle) {
  return {glm::min(triangle[0], glm::min(triangle[1], triangle[2])),
          glm::max(triangle[0], glm::max(triangle[1], triangle[2]))};
}

/// Of the same triangle, in a list of three corners each.
inline std::size_t nextCorner(std::size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// To the grid, or to a finer one if its step is more than `step`.
glm::vec3 roundWithin(const glm::vec3& position, float step);
/// What to round a vertex within that moves between these. One of a part that is finer than the grid comes back to the
/// grid once its moves are as coarse, and never gets finer than it was.
float stepOf(const glm::vec3& from, const glm::vec3& to);

/// Gives a vertex a normal that is about of unit length, and a colour from 0 to 1. Its tangent stays as it was.
void reshade(Vertex& vertex, const glm::vec3& normal, const glm::vec4& color, std::uint32_t attributes);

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
  [[nodiscard]] std::vector<glm::vec3> positions() const;
  /// For each vertex, whether its position is one of these.
  [[nodiscard]] std::vector<bool> findAmong(std::span<const glm::vec3> others) const;
  /// The triangles whose mark is `wanted`, welded.
  [[nodiscard]] Patch select(const std::vector<bool>& marks, bool wanted) const;

  [[nodiscard]] Box bounds() const;

  struct Bulk {
    double area = 0.0;
    double volume = 0.0;  ///< Between it and the middle of its box; it means little unless the patch is closed.
  };
  [[nodiscard]] Bulk bulk() const;
  /// The square root of the mean area of a triangle.
  [[nodiscard]] float meanEdge() const;

  void append(const Cluster& cluster);
  void append(const Patch& other);
  /// Merges equal vertices and drops unused ones.
  void weld();
  /// Gives all corners of each triangle the Vertex::face that `faces` has for it, copying vertices as needed.
  void assignFaces(std::span<const std::uint32_t> faces);
  /// After simplifying: drops triangles with two corners at one point, gives each of the rest one face, and welds.
  void tidy();
};

/// For each position, the index of the first that equals it. Neighbours are found by position, never by vertex:
/// creases and seams split vertices without opening the surface.
std::vector<std::uint32_t> findPoints(std::span<const glm::vec3> positions);

/// For each vertex, the number of its connected piece; they count from 0. `points` is from findPoints.
std::vector<std::uint32_t> findPieces(std::span<const std::uint32_t> points, std::span<const std::uint32_t> indices);

}  // namespace myr::builder
