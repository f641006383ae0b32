#pragma once

#include <vector>

#include "render/views/clip_planes.h"
#include "render/views/traversal.h"
#include "render/worlds/worlds.h"

namespace myr::render {

/// All that follows from a camera alone, for a visibility buffer of this size.
layout::View describeCamera(const Camera& camera, glm::uvec2 size, layout::Eye lod_eye, float error_scale);

/// What shaders know of each view of a draw, and of their cascades if it has shadows.
struct ViewArrays {
  ViewArrays() = default;
  ViewArrays(const View& view, const DrawSettings& settings, const ViewKind& kind, const Worlds& worlds);

  std::vector<layout::View> views;
  std::vector<layout::View> casters;
  ClipPlanes planes_of_views;
  ClipPlanes planes_of_casters;
  std::uint32_t instances_per_view = 0;  ///< The most that any may see.
  bool any_camera_moved = false;
};

/// Fills in a traversal's constants from the rest of it.
void setConstants(Traversal& traversal, const DrawSettings& settings, const ViewArrays& arrays);
/// Tells each of the other, once both have their constants.
void joinCasters(Traversal& views, Traversal& casters);

}  // namespace myr::render
