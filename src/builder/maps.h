// Materials' maps, read on the CPU as the shaders read them.
#pragma once

#include <span>
#include <vector>

#include "builder/patch.h"
#include "core/source.h"
#include "format/uvs.h"

namespace myr::builder {

using Corners = std::array<const Vertex*, 3>;

inline Corners cornersOf(const Patch& patch, std::size_t triangle) {
  const auto at = [&](std::size_t corner) { return &patch.vertices[patch.indices[(3 * triangle) + corner]]; };
  return {at(0), at(1), at(2)};
}

inline Corners cornersOf(const Cluster& cluster, std::size_t triangle) {
  const glm::u8vec3 corners = cluster.triangles[triangle];
  return {&cluster.vertices[corners.x], &cluster.vertices[corners.y], &cluster.vertices[corners.z]};
}

/// The UVs that a map lies on, at the given shares of a triangle's corners.
glm::vec2 uvAt(const Map& map, const TriangleMesh& mesh, const glm::uvec3& triangle, const glm::vec3& shares);
/// `rows` are the mesh's.
glm::vec2 uvAt(const Map& map, const format::UvRows& rows, const Corners& corners, const glm::vec3& shares);

/// Where a UV lies on a map's image, from 0 to 1.
glm::vec2 placeOn(const Map& map, const glm::vec2& uv);

/// Bilinear. Colour comes back linear.
glm::vec4 sampleImage(const Image& image, const glm::vec2& place);
/// As a GPU filters a map: trilinear, and anisotropic. `strides` are the changes of `place` to the next pixel right and
/// down.
glm::vec4 sampleChain(std::span<const Image> levels, const Map& map, glm::vec2 place, const glm::mat2& strides);

/// The mip chain of one of a source's images. If materials are masked by it, each level lets through as much of their
/// triangles as the finest does.
std::vector<Image> makeLevels(const Source& source, std::uint32_t image);

}  // namespace myr::builder
