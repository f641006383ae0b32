// Finds the best way to halve a group, and measures its error.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "builder/deviation.h"
#include "builder/foliage.h"
#include "builder/simplify.h"
#include "builder/slide.h"

namespace myr::builder {

/// A group before it is simplified.
struct GroupInput {
  Patch patch;  ///< Welded.
  Witnesses witnesses;
  std::span<const glm::vec3> border;  ///< The positions that must not move.
  float error = 0.0F;
  std::uint32_t level = 0;
};

/// One way to simplify a group, measured.
struct Attempt {
  std::vector<Cluster> clusters;
  Deviation deviation;  ///< From the source.
  Seams seams = Seams::kKeep;
  float error = 0.0F;
  bool is_settled = false;  ///< Until it is, only the way from the source is measured, and the error may still rise.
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
  [[nodiscard]] std::optional<Attempt> thin(const GroupInput& group, const FoliageSimplifier& foliage) const;

 private:
  [[nodiscard]] std::optional<Attempt> chooseSeams(const GroupInput& group) const;
  void mend(Attempt& best, const GroupInput& group) const;
  [[nodiscard]] Attempt measure(const Simplified& simplified, const GroupInput& group) const;
  /// Measures the way back to the source, and the slide of textures. Returns the error.
  float settle(Attempt& attempt, const GroupInput& group) const;

  MeshTraits mesh_;
  Surface surface_;
  SlideGauge slide_;
  float surface_error_;
  float snap_error_;
};

}  // namespace myr::builder
