// What goes into the simplification of one group, and what comes out.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "builder/deviation.h"
#include "builder/simplify.h"
#include "builder/skirts.h"

namespace myr::builder {

/// Even a lossless simplification has an error above zero, so that an error of zero asks for the source.
constexpr float kLeastError = 1.0F / 64.0F;

/// A group before it is simplified.
struct GroupInput {
  Patch patch;  ///< Welded.
  Witnesses witnesses;
  std::span<const glm::vec3> border;  ///< The positions that must not move.
  float error = 0.0F;
  std::uint32_t level = 0;
  std::vector<BorderEdge> border_edges;  ///< Those that its clusters carry.
  std::size_t level_clusters = 0;        ///< In all the groups of its level.
  /// If it is the whole of its mesh, what that covered at a fine level.
  std::optional<CoverageGauge::Areas> outlines;
  bool takes_small_step = false;  ///< It loses well under half of its triangles.

  [[nodiscard]] bool mayBeRoot() const { return level_clusters == 1; }
};

/// Where a cluster stands for the mesh's open border.
struct Hem {
  std::vector<BorderEdge> edges;
  Patch skirt;  ///< The cluster has room for it.
};

/// One way to simplify a group, measured.
struct Attempt {
  std::vector<Cluster> clusters;
  Deviation deviation;  ///< From the source.
  Seams seams = Seams::kKeep;
  float error = 0.0F;
  bool is_settled = false;  ///< Until it is, only the way from the source is measured, and the error may still rise.
  std::vector<Hem> hems;    ///< For each cluster, or empty.
  bool gives_up_thin_parts = false;

  /// Without its skirts.
  [[nodiscard]] std::size_t triangleCount() const {
    std::size_t triangles = 0;
    for (const Cluster& cluster : clusters) triangles += cluster.triangles.size();
    return triangles;
  }
  /// Welded, and without its skirts.
  [[nodiscard]] Patch patch() const {
    Patch whole;
    for (const Cluster& cluster : clusters) whole.append(cluster);
    whole.tidy();
    return whole;
  }
};

}  // namespace myr::builder
