// Pieces that several readers use to fill a mesh.
#pragma once

#include <cstdint>
#include <span>

#include "core/source.h"

namespace myr::import {

/// Adds a position that was read in double precision. A first position that is far out becomes the mesh's origin.
void addPosition(TriangleMesh& mesh, const glm::dvec3& position);

/// Adds a planar polygon, convex or not, as triangles. Its corners must be positions of the mesh.
void addPolygon(TriangleMesh& mesh, std::span<const std::uint32_t> corners);

/// Adds a triangle strip, with every other triangle turned so that all face the same way.
void addStrip(TriangleMesh& mesh, std::span<const std::uint32_t> corners);

/// Adds all of `part`, which has the same origin. An attribute that only one side has gets defaults on the other.
void appendMesh(TriangleMesh& mesh, const TriangleMesh& part);

/// From channels in 0..1.
glm::u8vec4 colorFromSrgb(const glm::vec4& color);
glm::u8vec4 colorFromLinear(const glm::vec4& color);

}  // namespace myr::import
