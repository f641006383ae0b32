// What the levels of a mesh must do for its close layers, once ranks.h has ranked them.
#pragma once

#include <span>

#include "builder/simplify.h"

namespace myr::builder {

/// No bias hides a covered layer where it sticks out of the outline of its cover. This moves such layers back as their
/// error grows from `error_before`, but for `locked` points and open borders. Returns the furthest that it moved a
/// vertex.
float sinkCoveredLayers(std::span<Cluster> clusters, std::span<const glm::vec3> locked, float error_before,
                        float error);

/// A decal that shrinks or goes is still within the gap of its hull. This is the larger of `known` and how far a layer
/// of `before` that lies on another is from anything in `simplified` that looks more like it than like that.
float measureLostLayers(std::span<const Cluster> simplified, const Patch& before, const MeshTraits& mesh, float known);

/// What the renderer needs of a cluster that is `error` from the source, if any of it needs a bias.
std::optional<layout::DepthBias> depthBiasOf(const Cluster& cluster, float error);

}  // namespace myr::builder
