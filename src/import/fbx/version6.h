#pragma once

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

/// FBX 6 (2006 to 2010), which Assimp does not read: models with their transforms, meshes and material colours.
void readVersion6(ImportJob& job, const Record& file);

}  // namespace myr::import::fbx
