#pragma once

#include "import/fbx/records.h"
#include "import/job.h"

namespace myr::import::fbx {

/// Refuses a file of version 7 that Assimp would crash on, or fill the memory for: it trusts the sizes of
/// arrays, and follows records and nodes by recursion, to any depth and round any cycle.
void screen(ImportJob& job, const Record& file);

}  // namespace myr::import::fbx
