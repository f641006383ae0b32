#pragma once

#include <span>

#include "core/source.h"

namespace myr::import {

/// Gives a normal to every corner whose vertex has none, or a zero one. A vertex on a crease is copied once for each
/// further side. The mesh must be welded.
void fillMissingNormals(TriangleMesh& mesh);

/// The same, for a mesh as a reader has it, with a smoothing group for each triangle. Faces of one group are smooth
/// across any angle short of a fold, and faces of two meet in a crease. Those of group kNone go by their angles.
void fillNormalsByGroup(TriangleMesh& mesh, std::span<const std::uint32_t> groups);

/// Of a polygon that need not be convex or quite flat. It is zero if that has no area.
glm::vec3 faceNormal(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners);

}  // namespace myr::import
