#include "builder/thinning.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "builder/area.h"
#include "builder/members.h"
#include "builder/raster.h"
#include "builder/strands.h"
#include "builder/thin_parts.h"

namespace myr::builder {
namespace {

constexpr float kErrorStep = 1.4F;
/// The share of the group's triangles that may be left rises by this at each error tried, up to the next.
constexpr double kShareStep = 0.04;
constexpr double kThinningStalled = 0.8;

/// Samples along a side of each view. They cannot tell a change of under this share of what is covered.
constexpr int kSide = 48;
constexpr float kLeastTold = 0.1F;

constexpr std::size_t kProfileSides = 48;
/// The share by which coverage from one side may differ from what the mean suggests.
constexpr float kMostProfileChange = 0.12F;

using Profile = std::array<float, kProfileSides>;

/// The area that faces each of some evenly spread directions, as a multiple of their mean. Thin parts hide little of
/// each other, and a raster would miss most of them.
Profile profileOf(const Patch& patch) {
  std::array<glm::vec3, kProfileSides> ways{};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const glm::vec2 at = evenPoint(i);
    const float turn = 2.0F * std::numbers::pi_v<float> * at.x;
    ways[i] = {std::sqrt(1.0F - (at.y * at.y)) * glm::vec2(std::cos(turn), std::sin(turn)), at.y};
  }
  Profile profile{};
  for (std::size_t triangle = 0; triangle < patch.triangleCount(); ++triangle) {
    const glm::vec3 normal = normalOf(patch.triangle(triangle));
    for (std::size_t i = 0; i < ways.size(); ++i) profile[i] += std::abs(glm::dot(normal, ways[i]));
  }
  const float mean = std::accumulate(profile.begin(), profile.end(), 0.0F) / kProfileSides;
  for (float& area : profile) area /= std::max(mean, std::numeric_limits<float>::min());
  return profile;
}

}  // namespace

Thinner::Thinner(const Patch& thin, ThinKind kind, std::span<const glm::vec3> locked, float least_error,
                 const BroadParts& broad, const DriftGauge& drift)
    : thin_(&thin),
      kind_(kind),
      merges_first_(hasSmallPieces(thin, drift.deformations())),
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

std::optional<float> measureThinCoverage(const Patch& before, const Patch& broad, const Patch& after,
                                         const CoverageGauge& gauge) {
  const auto coverageOf = [&](const Patch& patch) {
    if (patch.indices.empty()) return 0.0F;
    const CoverageGauge::Areas areas = gauge.measure(patch, kSide);
    return std::accumulate(areas.begin(), areas.end(), 0.0F);
  };
  const double thin_share = 1.0 - (broad.indices.empty() ? 0.0 : broad.bulk().area / before.bulk().area);
  const float whole = coverageOf(before);
  if (thin_share < kLeastTold || whole == 0.0F) return std::nullopt;
  // Parts that mostly lie in front of the rest, or behind it, matter as little as their share of its area.
  const float added = std::max(whole - coverageOf(broad), static_cast<float>(thin_share) * whole);
  const float left = coverageOf(after);
  return left > whole ? left / whole : 1.0F - ((whole - left) / added);
}

bool keepsProfile(const Patch& before, const Patch& after) {
  // Seen end on or edge on, parts cover too little for a ratio to matter.
  return std::ranges::equal(profileOf(before), profileOf(after), [](float was, float is) {
    return std::abs(is - was) <= kMostProfileChange * std::max(was, 1.0F);
  });
}

void widenThinParts(Patch& thin, std::span<const glm::vec3> locked, float factor, float reach) {
  const std::vector<glm::vec3> positions = thin.positions();
  const std::vector<std::uint32_t> points = findPoints(positions);
  const std::vector<AreaSlope> slopes = findAreaSlopes(positions, points, thin.indices);
  const std::vector<bool> is_locked = thin.findAmong(locked);
  const auto placeOf = [&](std::size_t vertex, float length) {
    return is_locked[vertex] ? positions[vertex] : positions[vertex] + (slopes[points[vertex]].way() * length);
  };
  glm::vec3 areas(0.0F);
  for (int trial = 0; trial < 3; ++trial) {
    for (std::size_t i = 0; i < thin.indices.size(); i += 3) {
      const auto at = [&](std::size_t corner) {
        return placeOf(thin.indices[i + corner], reach * static_cast<float>(trial) / 2.0F);
      };
      areas[trial] += areaOf({at(0), at(1), at(2)});
    }
  }
  const float length = reach * solveForArea(areas, factor * areas.x);
  for (std::size_t i = 0; i < positions.size() && length > 0.0F; ++i) {
    if (!is_locked[i]) thin.vertices[i].position = roundWithin(placeOf(i, length), length / 4.0F);
  }
  thin.tidy();
}

}  // namespace myr::builder
