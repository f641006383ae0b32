#pragma once

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

/// Reads all of a file of version 7, rigs too, but in floats. `file` is from `bytes`, and must have been screened.
void readThroughAssimp(ImportJob& job, ByteSpan bytes, const File& file);

}  // namespace myr::import::fbx
