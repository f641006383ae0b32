// What collapses leave of thin parts, and how the rest of their coverage is given back.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "builder/coverage.h"

namespace myr::builder {

struct Remains {
  /// The share of their coverage that thin parts must keep, for widening to make up the rest.
  static constexpr float kLeastKept = 0.75F;
  static constexpr float kMostKept = 1.08F;

  float coverage;  ///< As a share of what it was.
  bool keep_profile;

  [[nodiscard]] bool willDo() const { return keep_profile && coverage >= kLeastKept && coverage <= kMostKept; }
};

/// `is_thin` marks triangles of `before`.
Remains measureRemains(const Patch& before, const std::vector<bool>& is_thin, const Patch& after,
                       const CoverageGauge& gauge);

/// Widens thin parts by one length all round, of at most `reach`, until they have `factor` times their area.
void widenThinParts(Patch& thin, std::span<const glm::vec3> locked, float factor, float reach);

/// How what some surface covers differs from what it did.
struct Misfit {
  float area = 0.0F;        ///< Of the surface.
  float covered = 0.0F;     ///< By it, on average over all sides.
  float coverage = 1.0F;    ///< As a share of that.
  float worst_side = 0.0F;  ///< The share by which it is out, from the side where that is most.
};

/// Widens each piece of `after` by a length of its own, within `error`, toward covering what the thin parts of `before`
/// did there.
Misfit regrowThinParts(const Patch& before, const std::vector<bool>& is_thin, Patch& after,
                       std::span<const glm::vec3> locked, float error, const CoverageGauge& gauge);

/// What a patch covers from each side, as the next takes it.
CoverageGauge::Areas measureOutlines(const Patch& patch, const CoverageGauge& gauge);

/// Small changes add up from level to level. So for a whole mesh, a side counts by how far it is from the `original`,
/// if that is further than any was before.
Misfit compareOutlines(const Patch& before, const Patch& after, const std::optional<CoverageGauge::Areas>& original,
                       const CoverageGauge& gauge);

/// The least error that hides the misfits of a group and of its thin parts, in a mesh of `mesh_area`. Returns nothing
/// if none does, since a crowd of instances adds them up. A `last_resort` may be further out from one side.
std::optional<float> errorToHide(const Misfit& group, const Misfit& thin, double mesh_area, bool last_resort);

}  // namespace myr::builder
