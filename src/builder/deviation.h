// How far a simplified group is from the source, measured both ways. A simplifier's own estimate can be several times
// too small, and adding up each level's distance from the one below is several times too large.
//
// From the source to the group, it measures the level below, and witnesses: points that each cluster carries up the
// hierarchy, thinned at each level to those that strayed furthest. From the group to the source, it samples each
// triangle against a tree of the whole source. On a mesh that deforms, each distance includes its drift.
#pragma once

#include <span>
#include <vector>

#include "builder/surface.h"

namespace myr::builder {

using Witnesses = std::vector<SurfacePoint>;

/// Once triangles are as large as the features of a shape, a part can vanish from between their corners.
enum class Sampling : std::uint8_t { kSparse, kDense };

/// Distances are in grid steps.
struct Deviation {
  float distance = 0.0F;
  float crowd = 0.0F;                ///< The share of the triangles that have a witness at half that distance or more.
  std::vector<Witnesses> witnesses;  ///< For each simplified cluster to carry.
  /// Points that are much further out than most, the furthest first: where parts have vanished or shrunk.
  std::vector<glm::vec3> strays;
};

/// The larger of `known` and the distance from `simplified` to the source.
float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known, Sampling sampling);

/// The same for one rigid triangle, whose parts are about `grain` long. It stops at the first
/// distance over `known`. `hint` is a triangle of the source that is near, before and after.
float measureToSource(const Triangle& triangle, std::uint32_t deformation, const Surface& source, float known,
                      float grain, std::uint32_t& hint);

/// The same for triangles that have their first corner in common. It leaves out the edges across from that.
float measureFanToSource(std::span<const std::array<Anchor, 3>> fan, const Surface& source, float known, float grain,
                         std::uint32_t& hint);

/// The other way. `before` is what was simplified, and `witnesses` what it carried. The distance is at least `known`.
Deviation measureFromSource(std::span<const Cluster> simplified, const Patch& before, const Witnesses& witnesses,
                            const DriftGauge& drift, float known, Sampling sampling);

}  // namespace myr::builder
