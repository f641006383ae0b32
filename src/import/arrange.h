// Changes to a whole scene that the user asks for.
#pragma once

#include "import/job.h"

namespace myr::import {

/// Scales the scene about the origin, and turns it so that `up`, which is of unit length, becomes +Y. Only its root
/// nodes, their tracks and its lenses change.
void reorient(SceneDescription& scene, double scale, const glm::dvec3& up);

/// Replaces the job's clean meshes with one, not yet clean, that holds in world space what each node showed. Each
/// vertex has one joint, its piece. Node 0 shows it with no skin. Its children bear the pieces' names, and are the
/// joints of a skin that no node uses. Cameras stay where they were.
void joinAsPieces(ImportJob& job);

}  // namespace myr::import
