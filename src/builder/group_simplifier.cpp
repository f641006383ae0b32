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

/// A group is mended if no more than this share of it is far out: in the first levels, which have most of the
/// triangles; in later ones; and if it is the whole mesh.
constexpr float kEarlyCrowd = 0.012F;
constexpr float kLateCrowd = 0.06F;
constexpr float kLastCrowd = 0.3F;
constexpr std::uint32_t kEarlyLevels = 4;
constexpr int kMostMendings = 3;
/// It is not if the error has grown less than this, or is less than this much the distance.
constexpr float kLeastGrowth = 1.3F;
constexpr float kLeastBlame = 0.8F;

/// Of those around the vertex that is nearest to `point`.
Triangle longestTriangleAt(const Patch& patch, const glm::vec3& point) {
  Triangle best{};
  std::pair least(std::numeric_limits<float>::max(), 0.0F);
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    const auto at = [&](std::size_t turn) {
      return glm::vec3(patch.vertices[patch.indices[i - (i % 3) + ((i + turn) % 3)]].position);
    };
    const float distance = glm::distance(at(0), point);
    if (distance > least.first) continue;
    if (const std::pair rank(distance, -glm::distance(at(0), at(1)) - glm::distance(at(0), at(2))); rank < least) {
      least = rank;
      best = {at(0), at(1), at(2)};
    }
  }
  return best;
}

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
  if (best) mend(*best, group);
  return best;
}

// Dropped leaves leave gaps by design, so only the distance to the source is measured.
std::optional<Attempt> GroupSimplifier::thin(const GroupInput& group, const FoliageSimplifier& foliage) const {
  const std::optional<Simplified> thinned = foliage.simplify(group.patch, group.border, group.error);
  // With a border, it does better to wait for other neighbours than to lose its leaves.
  if (!thinned) return group.border.empty() ? simplify(group) : std::nullopt;
  Attempt attempt{.clusters = splitIntoClusters(thinned->patch), .error = std::max(thinned->error, kLeastError)};
  attempt.deviation.witnesses.resize(attempt.clusters.size());
  const float tip = measureToSource(attempt.clusters, surface_, kLeafTip * attempt.error) + snap_error_;
  attempt.error = std::max(attempt.error, tip / kLeafTip);
  return attempt;
}

// Keeps seams, unless crossing them is measured to show less.
std::optional<Attempt> GroupSimplifier::chooseSeams(const GroupInput& group) const {
  const std::optional<Simplified> first = simplifyPatch(group.patch, group.border, group.error, mesh_, Seams::kKeep);
  std::optional<Attempt> kept = first ? measure(*first, group, std::numeric_limits<float>::infinity()) : std::nullopt;
  if (!kept || kept->seams == Seams::kCross || kept->error <= group.error + snap_error_) {
    return kept;
  }
  // Crossing smears about an edge.
  if (kept->error < group.patch.meanEdge()) return kept;
  const std::optional<Simplified> second = simplifyPatch(group.patch, group.border, group.error, mesh_, Seams::kCross);
  std::optional<Attempt> crossed = second ? measure(*second, group, kept->error) : std::nullopt;
  return std::move(crossed ? crossed : kept);
}

// A quadric cannot see a thin or a small part go. This tries again with a triangle locked at each point that strayed.
void GroupSimplifier::mend(Attempt& best, const GroupInput& group) const {
  float worth = group.level < kEarlyLevels ? kEarlyCrowd : kLateCrowd;
  if (group.border.empty()) worth = kLastCrowd;
  const auto needsMending = [&] {
    return best.deviation.crowd <= worth &&
           best.deviation.distance >= std::max(kLeastGrowth * group.error, kLeastBlame * best.error);
  };

  std::vector<glm::vec3> locked(group.border.begin(), group.border.end());
  std::vector<glm::vec3> strays = best.deviation.strays;
  for (int i = 0; i < kMostMendings && !strays.empty() && needsMending(); ++i) {
    for (const glm::vec3& stray : strays) {
      std::ranges::copy(longestTriangleAt(group.patch, stray), std::back_inserter(locked));
    }
    const std::optional<Simplified> again = simplifyPatch(group.patch, locked, group.error, mesh_, best.seams);
    std::optional<Attempt> mended =
        again ? measure(*again, group, std::numeric_limits<float>::infinity()) : std::nullopt;
    if (!mended) break;
    strays = mended->deviation.strays;
    if (costOf(*mended) < costOf(best) && mended->error < best.error) best = std::move(*mended);
  }
}

std::optional<Attempt> GroupSimplifier::measure(const Simplified& simplified, const GroupInput& group,
                                                float limit) const {
  Attempt attempt{.seams = simplified.seams, .error = std::max({group.error, simplified.error, kLeastError})};
  if (attempt.error >= limit) return std::nullopt;
  attempt.clusters = splitIntoClusters(simplified.patch);
  const float known = std::max(attempt.error - snap_error_, 0.0F);
  attempt.deviation = measureFromSource(attempt.clusters, group.patch, group.witnesses, *mesh_.drift, known);
  if (attempt.deviation.distance + snap_error_ >= limit) return std::nullopt;
  const float distance = measureToSource(attempt.clusters, surface_, attempt.deviation.distance);
  const float at_worst = (distance + std::min(surface_error_, group.error)) / kFurthestPoint;
  attempt.error = slide_.measure(attempt.clusters, std::max(attempt.error, std::max(distance, at_worst) + snap_error_));
  return attempt.error < limit ? std::optional(std::move(attempt)) : std::nullopt;
}

}  // namespace myr::builder
