// How far a simplified group is from the source, measured both ways. A simplifier's own estimate can be several times
// too small, and adding up each level's distance from the one below is several times too large.
//
// From the source to the group, it measures witnesses: points of the source that each cluster carries up the
// hierarchy, thinned at each level to those that strayed furthest. From the group to the source, it samples each
// triangle against a tree of the whole source. On a mesh that deforms, each distance includes its drift.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/surface.h"

namespace myr::builder {

/// The centroid of three vertices of the source, which may all be the same.
using Witness = std::array<Anchor, 3>;
using Witnesses = std::vector<Witness>;

/// Adds the points of the source that a cluster itself holds: its vertices, and at full detail its centroids.
void addOwnWitnesses(const Cluster& cluster, Witnesses& witnesses);

struct Deviation {
  float distance = 0.0F;             ///< Grid steps.
  std::vector<Witnesses> witnesses;  ///< For each simplified cluster to carry.
};

/// The larger of `known` and the distance from `simplified` to the source, which is one half of a deviation.
float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known);

Deviation measureDeviation(std::span<const Cluster> simplified, const Witnesses& witnesses, const Surface& source);

}  // namespace myr::builder
