#include "builder/attempt_gauge.h"

#include <algorithm>
#include <utility>

#include "builder/layers.h"
#include "builder/split.h"

namespace myr::builder {
namespace {

/// How many errors from the source the furthest point may be.
constexpr float kFurthestPoint = 1.5F;
/// Later levels have few triangles, so measuring them densely costs little.
constexpr std::uint32_t kSparseLevels = 6;

Sampling samplingOf(const GroupInput& group) {
  return group.level < kSparseLevels && !group.border.empty() ? Sampling::kSparse : Sampling::kDense;
}

}  // namespace

AttemptGauge::AttemptGauge(std::span<const Cluster> surface, float surface_error, float snap_error,
                           const MeshTraits& mesh)
    : mesh_(&mesh),
      surface_(surface, *mesh.drift),
      slide_(surface, surface_.tree(), *mesh.texturing),
      normals_(surface, surface_.tree()),
      surface_error_(surface_error),
      snap_error_(snap_error) {
  for (std::uint32_t i = 0; i < surface_.tree().size(); ++i) area_ += areaOf(surface_.tree().triangle(i));
}

Attempt AttemptGauge::measure(const Simplified& simplified, const GroupInput& group) const {
  const float least = std::max({group.error, simplified.error, kLeastError});
  Attempt attempt{.clusters = splitIntoClusters(simplified.patch), .seams = simplified.seams};
  attempt.deviation = measureFromSource(attempt.clusters, group.patch, group.witnesses, *mesh_->drift,
                                        std::max(least - snap_error_, 0.0F) / marginOf(group), samplingOf(group));
  attempt.error = std::max(least, (attempt.deviation.distance * marginOf(group)) + snap_error_);
  return attempt;
}

float AttemptGauge::settle(Attempt& attempt, const GroupInput& group) const {
  if (std::exchange(attempt.is_settled, true)) return attempt.error;
  const float distance =
      marginOf(group) * measureToSource(attempt.clusters, surface_, attempt.deviation.distance, samplingOf(group));
  const float at_worst = (distance + std::min(surface_error_, group.error)) / kFurthestPoint;
  attempt.error = slide_.measure(attempt.clusters, std::max(attempt.error, std::max(distance, at_worst) + snap_error_));
  attempt.error = measureLostLayers(attempt.clusters, group.patch, *mesh_, attempt.error);
  return attempt.error;
}

// Leaving out the slide of textures, which does not show across less than a pixel.
void AttemptGauge::measureThinParts(Attempt& attempt, const GroupInput& group) const {
  const float known = std::max(attempt.error - snap_error_, 0.0F);
  attempt.deviation =
      measureFromSource(attempt.clusters, group.patch, group.witnesses, *mesh_->drift, known, samplingOf(group));
  const float distance = measureToSource(attempt.clusters, surface_, attempt.deviation.distance, samplingOf(group));
  attempt.error = std::max(attempt.error, distance + snap_error_);
}

}  // namespace myr::builder
