// Finds the best way to halve a group, and measures its error.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "builder/deviation.h"
#include "builder/foliage.h"
#include "builder/simplify.h"
#include "builder/skirts.h"
#include "builder/slide.h"
#include "builder/thinning.h"

namespace myr::builder {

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
};

/// Threads may share one.
class GroupSimplifier {
 public:
  /// Errors are measured against `surface`. That is the source, or else a level that is within `surface_error` of it.
  /// `snap_error` is what rounding to the grid cost.
  GroupSimplifier(std::span<const Cluster> surface, float surface_error, float snap_error, const MeshTraits& mesh);
  GroupSimplifier(GroupSimplifier&&) = delete;

  /// Returns nothing if the border leaves too little to remove.
  [[nodiscard]] std::optional<Attempt> simplify(const GroupInput& group) const;
  /// The same for a group of a plant.
  [[nodiscard]] std::optional<Attempt> thinFoliage(const GroupInput& group, const FoliageSimplifier& foliage) const;

 private:
  /// What collapses are asked for.
  struct Goal {
    std::vector<glm::vec3> locked;
    std::size_t triangles = 0;
    MeshTraits mesh;
  };

  /// Takes the points that must stay, and the least error that it will be given.
  using Method = std::function<std::optional<Attempt>(std::span<const glm::vec3> pins, float least_error)>;

  /// Tries `method` with ever fewer pins on the group's blended borders, until it succeeds.
  [[nodiscard]] std::optional<Attempt> holdBlendedBorders(const GroupInput& group, const Method& method) const;
  /// By decimation, finished. Returns nothing if that takes a larger error than `rival` has.
  [[nodiscard]] std::optional<Attempt> decimateAround(const GroupInput& group, std::span<const glm::vec3> pins,
                                                      float least_error, const Attempt& rival) const;
  /// By edge collapses, with no skirts yet.
  [[nodiscard]] std::optional<Attempt> collapse(const GroupInput& group) const;
  /// The same, with `pins` locked too.
  [[nodiscard]] std::optional<Attempt> collapseAround(const GroupInput& group, std::span<const glm::vec3> pins) const;
  [[nodiscard]] std::optional<Attempt> collapseTo(const GroupInput& group, const Goal& goal) const;
  /// What is not thin in a group, collapsed or as it is.
  [[nodiscard]] Attempt simplifyBroadPart(const GroupInput& broad, std::size_t group_triangles) const;
  /// `collapsed` is what collapses alone made of the whole group.
  [[nodiscard]] std::optional<Attempt> keepThinParts(const GroupInput& group, const std::vector<bool>& is_thin,
                                                     ThinKind kind, std::optional<Attempt> collapsed) const;
  /// Widens what is thin in an attempt that has `kept` this share of their coverage, and finishes it.
  void makeUpCoverage(Attempt& attempt, const GroupInput& group, float kept) const;
  /// Raises the error of a finished attempt at `group` to cover its thin parts.
  void measureThinParts(Attempt& attempt, const GroupInput& group) const;
  /// Gives an attempt at `group` its skirts, and the thin parts that were simplified apart from it.
  void finish(Attempt& attempt, const GroupInput& group, Patch thin) const;
  [[nodiscard]] std::optional<Attempt> chooseSeams(const GroupInput& group, const Goal& goal) const;
  void mend(Attempt& best, const GroupInput& group, const Goal& goal) const;
  [[nodiscard]] Attempt measure(const Simplified& simplified, const GroupInput& group) const;
  /// Measures the way back to the source, and the slide of textures. Returns the error.
  float settle(Attempt& attempt, const GroupInput& group) const;

  MeshTraits mesh_;
  Surface surface_;
  SlideGauge slide_;
  float surface_error_;
  float snap_error_;
  double area_ = 0.0;  ///< Of the surface.
};

}  // namespace myr::builder
