#include "builder/thinning.h"

#include <algorithm>

#include "builder/members.h"
#include "builder/strands.h"
#include "builder/thin_parts.h"

namespace myr::builder {
namespace {

constexpr float kErrorStep = 1.4F;
/// The share of the group's triangles that may be left rises by this at each error tried, up to the next.
constexpr double kShareStep = 0.04;
constexpr double kThinningStalled = 0.8;

}  // namespace

Thinner::Thinner(const Patch& thin, ThinKind kind, std::span<const glm::vec3> locked, float least_error,
                 const BroadParts& broad, const DriftGauge& drift)
    : thin_(&thin),
      kind_(kind),
      merges_first_(hasSmallPieces(joinPieces(thin, drift.deformations()))),
      locked_(locked),
      broad_(broad),
      drift_(&drift),
      error_(least_error) {
  float length = 0.0F;
  for (std::size_t i = 0; i < thin.triangleCount(); ++i) {
    area_ += areaOf(thin.triangle(i));
    length += glm::length(boxOf(thin.triangle(i)).size());
  }
  error_ = std::max(error_, area_ / length / 4.0F);
}

Patch Thinner::thinOnce() const {
  const std::size_t target = thin_->triangleCount() / 2;
  const auto isEnough = [&](const Patch& patch) { return patch.triangleCount() <= target + (target / 8); };
  // What covers two pieces that touch takes the look of each half way to the other.
  if (kind_ == ThinKind::kLooseSurface) return mergeMembers(*thin_, target, 2.0F * error_, drift_->deformations());
  if (merges_first_) {
    Patch merged = mergeMembers(*thin_, target, error_, drift_->deformations());
    if (isEnough(merged)) return merged;
  }
  const Patch straight = straightenStrands(*thin_, locked_, target, error_, *drift_);
  return isEnough(straight) ? straight : mergeMembers(straight, target, error_, drift_->deformations());
}

std::optional<Patch> Thinner::thinWithin(float most_error) {
  most_error = std::min(most_error, glm::length(thin_->bounds().size()) / 2.0F);
  const auto before = static_cast<double>(thin_->triangleCount() + broad_.triangles_before);
  while (error_ <= most_error && wouldBeMissed(area_, area_ + broad_.area, error_)) {
    Patch result = thinOnce();
    const auto after = static_cast<double>(result.triangleCount() + broad_.triangles_after);
    if (!result.indices.empty() && after <= share_ * before) return result;
    error_ *= kErrorStep;
    share_ = std::min(share_ + kShareStep, kThinningStalled);
  }
  return std::nullopt;
}

}  // namespace myr::builder
