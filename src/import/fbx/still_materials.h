#pragma once

#include <cstdint>
#include <map>

#include "import/fbx/objects.h"
#include "import/job.h"

namespace myr::import::fbx {

/// Adds every material to the job's scene, with its maps, and returns their numbers.
std::map<const Record*, std::uint32_t> readStillMaterials(ImportJob& job, const Objects& objects);

}  // namespace myr::import::fbx
