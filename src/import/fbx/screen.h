#pragma once

#include <cstddef>

#include "import/fbx/objects.h"
#include "import/job.h"

namespace myr::import::fbx {

/// What the scene holds, as far as choosing and checking its reader goes.
struct Census {
  std::size_t mesh_nodes = 0;  ///< Models that show polygons.
  bool is_far = false;         ///< Some of those lie too far out for floats.
  std::size_t rig_parts = 0;   ///< Deformers and animation curves.

  [[nodiscard]] bool isSurveyData() const { return is_far && rig_parts == 0; }
};

/// Refuses a file that would crash a reader, or fill the memory. Assimp trusts the sizes of arrays, follows nodes by
/// recursion, to any depth and round any cycle, and leaves out a corrupt mesh without a word. Shapes that are not made
/// of polygons are counted as skipped.
Census screen(ImportJob& job, const Objects& objects);

}  // namespace myr::import::fbx
