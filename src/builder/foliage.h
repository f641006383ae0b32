// Simplifies a plant so that it covers as much of the screen as before. Edge collapses alone would waste its leaves
// away.
#pragma once

#include <optional>
#include <span>

#include "builder/coverage.h"
#include "builder/quantize.h"
#include "builder/simplify.h"
#include "format/plant.h"

namespace myr::builder {

class FoliageSimplifier {
 public:
  /// `source` and `texturing` must outlive this.
  FoliageSimplifier(const QuantizedMesh& mesh, const format::Plant& plant, const Source& source,
                    const Texturing& texturing);

  /// Compares the whole of a level with the source, so that the next makes up for what it has gained or lost. Returns
  /// the least error that this level may claim.
  [[nodiscard]] float finishLevel(const Patch& whole);
  /// As simplifyPatch, but it may fail with no border too. Threads may call it at once.
  [[nodiscard]] std::optional<Simplified> simplify(const Patch& patch, std::span<const glm::vec3> border,
                                                   float error_before) const;

 private:
  struct Shrunk;

  [[nodiscard]] Patch grow(const Shrunk& shrunk, float gain) const;
  [[nodiscard]] Patch growToCover(const Shrunk& shrunk, const Patch& before) const;
  /// The least and the greatest share of the source's coverage, over the views.
  [[nodiscard]] glm::vec2 compare(const Patch& whole) const;

  format::Plant plant_;
  const Texturing* texturing_;
  CoverageGauge coverage_;
  CoverageGauge::Areas source_areas_;
  Box bounds_;
  std::size_t level_triangles_;
  float correction_ = 1.0F;  ///< What each group's coverage is to be multiplied by.
};

}  // namespace myr::builder
