// Pieces that several readers use to fill a mesh.
#pragma once

#include <cstdint>
#include <span>

#include "core/source.h"

namespace myr::import {

/// Fails if a mesh could not number so many.
void checkMeshSize(std::uint64_t vertices, std::uint64_t triangles);

/// An origin for a mesh that has a point at `position`: zero, unless that is so far out that floats would lose detail.
glm::dvec3 originNear(const glm::dvec3& position);

/// Takes positions that were read in double precision, and gives their mesh an origin near the first, unless the next
/// two show that to be a stray. Zero and non-finite ones, with which scanners mark a miss, do not count.
class Localizer {
 public:
  /// The position as `mesh` stores it.
  glm::vec3 operator()(TriangleMesh& mesh, const glm::dvec3& position);

 private:
  void moveOrigin(TriangleMesh& mesh, const glm::dvec3& origin) const;

  std::vector<glm::dvec3> first_;  ///< Up to three that differ.
};

/// Adds a triangle strip, with every other triangle turned so that all face the same way.
void addStrip(TriangleMesh& mesh, std::span<const std::uint32_t> corners);

/// Adds all of `part`, which has the same origin. An attribute that only one side has gets defaults on the other.
/// Deformations are left to joinDeformations.
void appendMesh(TriangleMesh& mesh, const TriangleMesh& part);

/// Calls `visit` with each array that has an entry a vertex.
template <typename Visit>
void forEachAttribute(TriangleMesh& mesh, const Visit& visit) {
  const auto visitIfPresent = [&](auto&... attributes) { ((attributes.empty() ? void() : visit(attributes)), ...); };
  visitIfPresent(mesh.positions, mesh.normals, mesh.uvs, mesh.second_uvs, mesh.tangents, mesh.colors,
                 mesh.deformation_rows);
  for (std::vector<glm::vec2>& uvs : mesh.more_uvs) visitIfPresent(uvs);
}

/// Returns the index of the copy.
std::uint32_t copyVertex(TriangleMesh& mesh, std::uint32_t vertex);

/// Gives one corner a value of an attribute of `mesh`, in which zero means none yet. If its vertex has another value,
/// `index` moves to a copy of that vertex.
template <typename Value>
void setAtCorner(TriangleMesh& mesh, std::vector<Value>& attribute, std::uint32_t& index, const Value& value) {
  if (attribute[index] != Value(0) && attribute[index] != value) index = copyVertex(mesh, index);
  attribute[index] = value;
}

/// From a format whose V runs up an image.
inline glm::vec2 fromUpwardUv(const glm::vec2& uv) { return {uv.x, 1.0F - uv.y}; }

/// From channels in 0..1.
glm::u8vec4 colorFromSrgb(const glm::vec4& color);
glm::u8vec4 colorFromLinear(const glm::vec4& color);

}  // namespace myr::import
