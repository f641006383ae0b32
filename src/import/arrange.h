// Changes to where a whole scene's meshes stand.
#pragma once

#include "core/source.h"

namespace myr::import {

/// Scales the scene about the origin, and turns it so that `up`, which is of unit length, becomes +Y. Only its root
/// nodes, their tracks and its lenses and lights change.
void reorient(SceneDescription& scene, double scale, const glm::dvec3& up);

/// A host takes a node's turn and scale as floats, whose rounding would shift a mesh that has a far origin. Where it
/// would, the origin becomes a child node's translation, and that node shows the mesh.
void moveOriginsIntoNodes(Source& source);

}  // namespace myr::import
