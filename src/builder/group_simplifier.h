// Finds the best way to halve a group.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "builder/attempt_gauge.h"
#include "builder/foliage.h"
#include "builder/thinning.h"

namespace myr::builder {

/// Threads may share one.
class GroupSimplifier {
 public:
  /// As AttemptGauge's.
  GroupSimplifier(std::span<const Cluster> surface, float surface_error, float snap_error, const MeshTraits& mesh)
      : mesh_(mesh), gauge_(surface, surface_error, snap_error, mesh_) {}
  GroupSimplifier(GroupSimplifier&&) = delete;

  /// Returns nothing if the border leaves too little to remove.
  [[nodiscard]] std::optional<Attempt> simplify(const GroupInput& group) const;
  /// The same for a group of a plant.
  [[nodiscard]] std::optional<Attempt> thinFoliage(const GroupInput& group, const FoliageSimplifier& foliage) const;
  [[nodiscard]] const AttemptGauge& gauge() const { return gauge_; }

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
  [[nodiscard]] std::optional<Attempt> chooseSeams(const GroupInput& group, const Goal& goal) const;
  void mend(Attempt& best, const GroupInput& group, const Goal& goal) const;

  MeshTraits mesh_;
  AttemptGauge gauge_;
};

}  // namespace myr::builder
