#pragma once

#include "import/fbx/objects.h"
#include "import/job.h"

namespace myr::import::fbx {

/// Reads nodes, meshes and materials in double precision, and no rigs. The file must have been screened.
void readStillScene(ImportJob& job, const Objects& objects);

}  // namespace myr::import::fbx
