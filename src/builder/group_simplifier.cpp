#include "builder/group_simplifier.h"

#include <algorithm>
#include <utility>

#include "builder/split.h"

namespace myr::builder {
namespace {

/// Even a lossless simplification has an error above zero, so that an error of zero asks for the source.
constexpr float kLeastError = 1.0F / 64.0F;
/// How many errors from the source the furthest point may be, and the tip of an enlarged leaf.
constexpr float kFurthestPoint = 1.5F;
constexpr float kLeafTip = 2.0F;

/// Later levels have few triangles, so measuring them densely costs little.
constexpr std::uint32_t kSparseLevels = 6;
/// Below this, an attempt on a plain mesh is settled only if it wins.
constexpr std::uint32_t kHastyLevels = 2;

/// A group is mended if no more than this share of it is far out: in the first levels, which have most of the
/// triangles; in later ones; and if it is the whole mesh.
constexpr float kEarlyCrowd = 0.012F;
constexpr float kLateCrowd = 0.06F;
constexpr float kLastCrowd = 0.5F;
constexpr std::uint32_t kEarlyLevels = 4;
constexpr int kMostMendings = 3;
constexpr int kMostLastMendings = 6;
/// It is not if the error has grown less than this, or is less than this much the distance.
constexpr float kLeastGrowth = 1.3F;
constexpr float kLeastBlame = 0.8F;
/// The source has no error to grow from, so this share of an edge stands in.
constexpr float kFirstError = 0.18F;
/// An error that leaps further than this stays with every level above, so up to this many times the crowd is mended.
constexpr float kLeap = 3.0F;
constexpr float kMostLeapCrowd = 8.0F;

/// Of those around the vertex that is nearest to `point`. `positions` and `points` are those of the patch.
Triangle longestTriangleAt(const Patch& patch, std::span<const glm::vec3> positions,
                           std::span<const std::uint32_t> points, const glm::vec3& point) {
  std::size_t nearest = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (const float squared = squaredDistance(positions[i], point); squared < least) {
      least = squared;
      nearest = i;
    }
  }
  Triangle best{};
  float longest = -1.0F;
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    if (points[patch.indices[i]] != nearest) continue;
    const Triangle corners = patch.triangle(i / 3);
    float length = 0.0F;
    for (const glm::vec3& corner : corners) length += glm::distance(corner, positions[nearest]);
    if (length > std::exchange(longest, std::max(longest, length))) best = corners;
  }
  return best;
}

Sampling samplingOf(const GroupInput& group) {
  return group.level < kSparseLevels && !group.border.empty() ? Sampling::kSparse : Sampling::kDense;
}

bool needsMending(const Attempt& attempt, const GroupInput& group) {
  const Deviation& deviation = attempt.deviation;
  const float growth =
      deviation.distance / std::max(group.level > 0 ? group.error : kFirstError * group.patch.meanEdge(), kLeastError);
  float worth = group.level < kEarlyLevels ? kEarlyCrowd : kLateCrowd;
  if (group.border.empty()) worth = kLastCrowd;
  worth *= std::clamp(growth * growth / (kLeap * kLeap), 1.0F, kMostLeapCrowd);
  return growth >= kLeastGrowth && deviation.crowd <= worth && deviation.distance >= kLeastBlame * attempt.error;
}

/// On a few large triangles, much of the surface lies near the furthest sample, and some of it beyond.
float marginOf(const GroupInput& group) { return group.border.empty() ? 1.05F : 1.0F; }

/// Twice the triangles halve the error of any smooth surface, so locks that keep more must do better than that.
double costOf(const Attempt& attempt) {
  std::size_t triangles = 0;
  for (const Cluster& cluster : attempt.clusters) triangles += cluster.triangles.size();
  return double{attempt.error} * static_cast<double>(triangles);
}

}  // namespace

GroupSimplifier::GroupSimplifier(std::span<const Cluster> surface, float surface_error, float snap_error,
                                 const MeshTraits& mesh)
    : mesh_(mesh),
      surface_(surface, *mesh.drift),
      slide_(surface, surface_.tree(), *mesh.texturing),
      surface_error_(surface_error),
      snap_error_(snap_error) {}

std::optional<Attempt> GroupSimplifier::simplify(const GroupInput& group) const {
  std::optional<Attempt> best = chooseSeams(group);
  if (!best) return std::nullopt;
  mend(*best, group);
  settle(*best, group);
  return best;
}

// Dropped leaves leave gaps by design, so only the distance to the source is measured.
std::optional<Attempt> GroupSimplifier::thin(const GroupInput& group, const FoliageSimplifier& foliage) const {
  const std::optional<Simplified> thinned = foliage.simplify(group.patch, group.border, group.error);
  // With a border, it does better to wait for other neighbours than to lose its leaves.
  if (!thinned) return group.border.empty() ? simplify(group) : std::nullopt;
  Attempt attempt{.clusters = splitIntoClusters(thinned->patch), .error = std::max(thinned->error, kLeastError)};
  attempt.deviation.witnesses.resize(attempt.clusters.size());
  const float tip =
      measureToSource(attempt.clusters, surface_, kLeafTip * attempt.error, Sampling::kSparse) + snap_error_;
  attempt.error = std::max(attempt.error, tip / kLeafTip);
  return attempt;
}

// Keeps seams, unless crossing them is measured to show less.
std::optional<Attempt> GroupSimplifier::chooseSeams(const GroupInput& group) const {
  const std::optional<Simplified> first = simplifyPatch(group.patch, group.border, group.error, mesh_, Seams::kKeep);
  if (!first) return std::nullopt;
  Attempt kept = measure(*first, group);
  // No mending helps where the rest of the error is larger. On the first levels of a plain mesh that is rare, and to
  // settle only the attempt that wins saves much.
  if (group.level >= kHastyLevels || mesh_.texturing->anyTextured(group.patch.vertices)) settle(kept, group);
  // Crossing smears about an edge.
  if (kept.seams == Seams::kCross || kept.error <= group.error + snap_error_ || kept.error < group.patch.meanEdge()) {
    return kept;
  }
  const std::optional<Simplified> second = simplifyPatch(group.patch, group.border, group.error, mesh_, Seams::kCross);
  if (!second || second->error >= settle(kept, group)) return kept;
  Attempt crossed = measure(*second, group);
  return crossed.error < kept.error && settle(crossed, group) < kept.error ? std::move(crossed) : std::move(kept);
}

// A quadric cannot see a thin or a small part go. This tries again with a triangle locked at each point that strayed.
void GroupSimplifier::mend(Attempt& best, const GroupInput& group) const {
  if (!needsMending(best, group)) return;
  const std::vector<glm::vec3> positions = group.patch.positions();
  const std::vector<std::uint32_t> points = findPoints(positions);
  std::vector<glm::vec3> locked(group.border.begin(), group.border.end());
  const float unmended = best.error;
  const int tries = group.border.empty() ? kMostLastMendings : kMostMendings;
  std::vector<glm::vec3> strays = best.deviation.strays;
  for (int i = 0; i < tries && !strays.empty() && needsMending(best, group); ++i) {
    for (const glm::vec3& stray : strays) {
      std::ranges::copy(longestTriangleAt(group.patch, positions, points, stray), std::back_inserter(locked));
    }
    const std::optional<Simplified> again = simplifyPatch(group.patch, locked, group.error, mesh_, best.seams);
    if (!again) break;
    Attempt mended = measure(*again, group);
    strays = mended.deviation.strays;
    const auto wins = [&] { return costOf(mended) < costOf(best) && mended.error < unmended; };
    if (!wins()) continue;
    if (best.is_settled) settle(mended, group);
    if (wins()) best = std::move(mended);
  }
}

Attempt GroupSimplifier::measure(const Simplified& simplified, const GroupInput& group) const {
  const float least = std::max({group.error, simplified.error, kLeastError});
  Attempt attempt{.clusters = splitIntoClusters(simplified.patch), .seams = simplified.seams};
  attempt.deviation = measureFromSource(attempt.clusters, group.patch, group.witnesses, *mesh_.drift,
                                        std::max(least - snap_error_, 0.0F) / marginOf(group), samplingOf(group));
  attempt.error = std::max(least, (attempt.deviation.distance * marginOf(group)) + snap_error_);
  return attempt;
}

float GroupSimplifier::settle(Attempt& attempt, const GroupInput& group) const {
  if (std::exchange(attempt.is_settled, true)) return attempt.error;
  const float distance =
      marginOf(group) * measureToSource(attempt.clusters, surface_, attempt.deviation.distance, samplingOf(group));
  const float at_worst = (distance + std::min(surface_error_, group.error)) / kFurthestPoint;
  attempt.error = slide_.measure(attempt.clusters, std::max(attempt.error, std::max(distance, at_worst) + snap_error_));
  return attempt.error;
}

}  // namespace myr::builder
