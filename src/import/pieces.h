#pragma once

#include "import/job.h"

namespace myr::import {

/// Replaces the job's clean meshes with one, not yet clean, that holds in world space what each node showed. Each
/// vertex has one joint, its piece. Node 0 shows it with no skin. Its children bear the pieces' names, and are the
/// joints of a skin that no node uses. Cameras and lights stay where they were.
void joinAsPieces(ImportJob& job);

}  // namespace myr::import
