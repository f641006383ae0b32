// Pieces that several readers use to fill a mesh.
#pragma once

#include <cstdint>
#include <span>

#include "core/source.h"

namespace myr::import {

/// An origin for a mesh that has a point at `position`: zero, unless that is so far out that floats would lose detail.
glm::dvec3 originNear(const glm::dvec3& position);

/// Adds a position that was read in double precision. A first position that is far out becomes the mesh's origin.
void addPosition(TriangleMesh& mesh, const glm::dvec3& position);

/// Adds a planar polygon, convex or not, as triangles. Its corners must be positions of the mesh.
void addPolygon(TriangleMesh& mesh, std::span<const std::uint32_t> corners);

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
}

/// Gives one corner a value of an attribute of `mesh`, in which zero means none yet. If its vertex has another value,
/// `index` moves to a copy of that vertex.
template <typename Value>
void setAtCorner(TriangleMesh& mesh, std::vector<Value>& attribute, std::uint32_t& index, const Value& value) {
  if (attribute[index] != Value(0) && attribute[index] != value) {
    forEachAttribute(mesh, [&](auto& values) { values.push_back(values[index]); });
    index = static_cast<std::uint32_t>(attribute.size() - 1);
  }
  attribute[index] = value;
}

/// From channels in 0..1.
glm::u8vec4 colorFromSrgb(const glm::vec4& color);
glm::u8vec4 colorFromLinear(const glm::vec4& color);

}  // namespace myr::import
