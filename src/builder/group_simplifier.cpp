#include "builder/group_simplifier.h"

#include <algorithm>
#include <utility>

#include "builder/blended_borders.h"
#include "builder/decimation.h"
#include "builder/finishing.h"
#include "builder/layers.h"
#include "builder/members.h"
#include "builder/nearest_triangle.h"
#include "builder/remains.h"
#include "builder/split.h"
#include "builder/thin_parts.h"

namespace myr::builder {
namespace {

/// How many errors from the source the tip of an enlarged leaf may be.
constexpr float kLeafTip = 2.0F;

/// Above this level, a mesh that is one group is simplified in smaller steps.
constexpr std::uint32_t kFineStepsLevel = 6;
/// Below this, an attempt on a plain mesh is settled only if it wins.
constexpr std::uint32_t kHastyLevels = 2;

/// A group is mended if no more than this share of it is far out: in the first levels, which have most of the
/// triangles; in later ones; and if it is the whole mesh.
constexpr float kEarlyCrowd = 0.012F;
constexpr float kLateCrowd = 0.12F;
constexpr float kLastCrowd = 0.5F;
constexpr std::uint32_t kEarlyLevels = 4;
constexpr int kMostMendings = 3;
constexpr int kMostLateMendings = 6;
/// It is not if the error has grown less than this, early or late, or is less than this much the distance.
constexpr float kLeastGrowth = 1.3F;
constexpr float kLeastLateGrowth = 1.1F;
constexpr float kLeastBlame = 0.8F;
/// The source has no error to grow from, so this share of an edge stands in.
constexpr float kFirstError = 0.18F;
/// An error that leaps further than this stays with every level above, so up to this many times the crowd is mended.
constexpr float kLeap = 3.0F;
constexpr float kMostLeapCrowd = 8.0F;

/// Abutments are held at up to this many times the error.
constexpr float kHoldingsLead = 2.0F;

/// A blended border strays by this share of the error, and of the mesh's diagonal: a seam is then about one in a
/// thousand of the mesh's pixels.
constexpr float kBlendedStray = 1.0F / 16.0F;
constexpr float kMostBlendedStray = 1.0F / 1024.0F;
/// Where that leaves too little to remove, it strays this many times as far, and at least this share of an edge.
constexpr float kLoosening = 4.0F;
constexpr float kLeastLoosened = 1.0F / 64.0F;
/// Of the mesh's diagonal: no more error is claimed for a blended border's sake.
constexpr float kMostBlendedError = 1.0F / 4.0F;

/// Beside thin parts, the rest of a group is left as it is if it has under one in this many of the triangles.
constexpr std::size_t kFewBroad = 4;
/// If thin parts keep less than this share of their coverage, thinning is still taken at up to this many times the
/// error.
constexpr float kWellKept = 0.92F;
constexpr float kThinningsLead = 3.0F;
/// Collapses ruin small pieces, so merging those is taken at up to this many times the error.
constexpr float kMergingsLead = 12.0F;
/// The harm stays with every level above, so they count as thin by this many times the error.
constexpr float kSmallPiecesLead = 2.0F;
/// Thinning that sets out to be as close as collapses is taken if it is measured to stray at most this much further.
constexpr float kMostOvershoot = 1.5F;

/// Decimation gets its turn if an error is over this many edges, which on a smooth surface it never is. It is slow, so
/// in a level of many clusters that takes the next, or a leap.
constexpr float kWastefulError = 0.5F;
constexpr float kVeryWastefulError = 2.0F;
constexpr std::size_t kFewClusters = 128;
/// It always does on a whole mesh of so few triangles.
constexpr std::size_t kFewTrianglesLeft = 256;
/// It tests its steps against this share of the error, since other sample points will be a little further out.
constexpr float kTestedShare = 0.9F;
/// Its mean distance is larger, so it must cost under this share. An error stays with every level above, so its own may
/// be only this much larger.
constexpr double kClearlyCheaper = 0.8;
constexpr float kMostErrorGain = 1.15F;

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

/// A hair under half, so that a budget of a half, a quarter or any such share of a mesh never just misses its level,
/// and gets the next, with half the triangles. The last levels of a large mesh cost next to nothing to store, and are
/// all that is drawn of its far instances, so they come in smaller steps.
std::size_t targetOf(const GroupInput& group) {
  const std::size_t triangles = group.patch.triangleCount();
  const bool is_fine =
      group.border.empty() && group.level > kFineStepsLevel && triangles > layout::kMaxClusterTriangles;
  return is_fine || group.takes_small_step ? triangles * 7 / 10 : (triangles - (triangles / 128)) / 2;
}

bool isLate(const GroupInput& group) { return group.level >= kEarlyLevels || group.border.empty(); }

/// What a new error is compared with.
float errorBefore(const GroupInput& group) {
  return std::max(group.level > 0 ? group.error : kFirstError * group.patch.meanEdge(), kLeastError);
}

bool needsMending(const Attempt& attempt, const GroupInput& group) {
  const Deviation& deviation = attempt.deviation;
  const float growth = deviation.distance / errorBefore(group);
  float worth = group.level < kEarlyLevels ? kEarlyCrowd : kLateCrowd;
  if (group.border.empty()) worth = kLastCrowd;
  worth *= std::clamp(growth * growth / (kLeap * kLeap), 1.0F, kMostLeapCrowd);
  return growth >= (isLate(group) ? kLeastLateGrowth : kLeastGrowth) && deviation.crowd <= worth &&
         deviation.distance >= kLeastBlame * attempt.error;
}

/// Twice the triangles halve the error of any smooth surface, so locks that keep more must do better than that.
double costOf(const Attempt& attempt) { return double{attempt.error} * static_cast<double>(attempt.triangleCount()); }

std::size_t drawnTrianglesOf(const Attempt& attempt) {
  std::size_t triangles = attempt.triangleCount();
  for (const Hem& hem : attempt.hems) triangles += hem.skirt.triangleCount();
  return triangles;
}

bool mayBeWasteful(const Attempt& attempt, const GroupInput& group) {
  const bool leaps = attempt.error > kLeap * errorBefore(group);
  const float edges = group.level_clusters > kFewClusters && !leaps ? kVeryWastefulError : kWastefulError;
  return attempt.error > edges * group.patch.meanEdge() ||
         (group.border.empty() && group.patch.triangleCount() < kFewTrianglesLeft);
}

/// Where an error is as large as the triangles, their number falls with its square.
bool isClearlyCheaper(double error, std::size_t drawn, const Attempt& other) {
  const double others = double{other.error} * other.error * static_cast<double>(drawnTrianglesOf(other));
  return error * error * static_cast<double>(drawn) < kClearlyCheaper * others && error < kMostErrorGain * other.error;
}

bool isClearlyBetter(const Attempt& attempt, const Attempt& other, const GroupInput& group) {
  return (group.mayBeRoot() && other.gives_up_thin_parts) ||
         isClearlyCheaper(attempt.error, drawnTrianglesOf(attempt), other);
}

/// The triangles of a group that are not thin, and the witnesses and the border that are nearest to those.
GroupInput broadPartOf(const GroupInput& group, const std::vector<bool>& is_thin) {
  GroupInput broad{.patch = group.patch.select(is_thin, false),
                   .error = group.error,
                   .level = group.level,
                   .level_clusters = group.level_clusters};
  if (broad.patch.indices.empty()) return broad;
  const NearestTriangle nearest(group.patch);
  std::ranges::copy_if(group.border_edges, std::back_inserter(broad.border_edges), [&](const BorderEdge& each) {
    return !is_thin[nearest.to((each.ends[0].position + each.ends[1].position) / 2.0F)];
  });
  std::ranges::copy_if(group.witnesses, std::back_inserter(broad.witnesses),
                       [&](const SurfacePoint& each) { return !is_thin[nearest.to(positionOf(each))]; });
  return broad;
}

}  // namespace

std::optional<Attempt> GroupSimplifier::simplify(const GroupInput& group) const {
  std::optional<Attempt> best = collapse(group);
  const float error = best ? best->error : group.error;
  const std::vector<std::uint32_t> pieces = joinPieces(group.patch, mesh_.drift->deformations());
  // Collapses turn bricks and boards into wedges, and open holes between them, however little coverage that costs.
  const std::vector<bool> is_loose =
      findLooseSurface(group.patch, pieces, group.border, kMergingsLead * error, mesh_.drift->deformations());
  if (!is_loose.empty()) {
    if (std::optional<Attempt> merged = keepThinParts(group, is_loose, ThinKind::kLooseSurface, std::nullopt))
      return merged;
  }
  const float lead = hasSmallPieces(pieces) ? kSmallPiecesLead : 1.0F;
  const std::vector<bool> is_thin = findThinParts(group.patch, lead * error, mesh_.drift->deformations());
  if (!is_thin.empty()) {
    best = keepThinParts(group, is_thin, ThinKind::kOpenwork, std::move(best));
  } else if (best) {
    finish(*best, group, mesh_);
  }
  if (!best || !mayBeWasteful(*best, group) || !isRigid(group.patch)) return best;
  std::optional<Attempt> decimated = holdBlendedBorders(group, [&](std::span<const glm::vec3> pins, float least_error) {
    return decimateAround(group, pins, least_error, *best);
  });
  return decimated && isClearlyBetter(*decimated, *best, group) ? std::move(decimated) : std::move(best);
}

std::optional<Attempt> GroupSimplifier::holdBlendedBorders(const GroupInput& group, const Method& method) const {
  const float diagonal = glm::length(mesh_.bounds.size());
  float tolerance = std::max(std::min(kBlendedStray * group.error, kMostBlendedStray * diagonal), kLeastError);
  while (true) {
    const Pins pins = pinBlendedBorders(group.patch, tolerance, mesh_.materials, mesh_.drift->deformations());
    const float least_error = std::min(pins.stray / kBlendedStray, kMostBlendedError * diagonal);
    if (std::optional<Attempt> attempt = method(pins.points, least_error)) {
      attempt->error = std::max(attempt->error, least_error);
      return attempt;
    }
    if (pins.points.empty() || group.mayBeRoot()) return std::nullopt;
    tolerance = std::max(kLoosening * tolerance, kLeastLoosened * group.patch.meanEdge());
  }
}

std::optional<Attempt> GroupSimplifier::collapse(const GroupInput& group) const {
  return holdBlendedBorders(group, [&](std::span<const glm::vec3> pins, float) { return collapseAround(group, pins); });
}

std::optional<Attempt> GroupSimplifier::decimateAround(const GroupInput& group, std::span<const glm::vec3> pins,
                                                       float least_error, const Attempt& rival) const {
  float most_error = rival.error;
  if (least_error > most_error) return std::nullopt;
  least_error = std::max(
      {least_error, kLeastError, group.error, std::min(most_error / 4.0F, kFirstError * group.patch.meanEdge())});
  // Where pins are in the way, a larger error is of no use until they are looser.
  if (!pins.empty() && !group.mayBeRoot()) most_error = std::min(most_error, kLoosening * least_error);
  std::vector<glm::vec3> locked(pins.begin(), pins.end());
  locked.insert(locked.end(), group.border.begin(), group.border.end());
  const float share = kTestedShare / marginOf(group);
  std::optional<Simplified> result = decimate({.patch = &group.patch,
                                               .witnesses = &group.witnesses,
                                               .locked = locked,
                                               .mesh = &mesh_,
                                               .source = &gauge_.surface(),
                                               .slide = &gauge_.slide(),
                                               .least_error = share * least_error,
                                               .most_error = share * most_error,
                                               .triangles = targetOf(group)});
  if (!result) return std::nullopt;
  result->error /= share;
  // Finishing can only add to its cost.
  const bool needs_lead = pins.empty() && !(group.mayBeRoot() && rival.gives_up_thin_parts);
  if (needs_lead && !isClearlyCheaper(result->error, result->patch.triangleCount(), rival)) return std::nullopt;
  const std::vector<bool> is_thin = findThinParts(group.patch, result->error, mesh_.drift->deformations());
  const Misfit of_thin = regrowThinParts(group.patch, is_thin, result->patch, locked, result->error, *mesh_.coverage);
  const std::optional<float> hiding =
      errorToHide(compareOutlines(group.patch, result->patch, group.outlines, *mesh_.coverage), of_thin, gauge_.area(),
                  rival.gives_up_thin_parts);
  if (!hiding) return std::nullopt;

  Attempt attempt = gauge_.measure(*result, group);
  gauge_.settle(attempt, group);
  attempt.error += sinkCoveredLayers(attempt.clusters, group.border, group.error, attempt.deviation.distance);
  if (widenAndFinish(attempt, group, mesh_, 1.0F)) gauge_.measureThinParts(attempt, group);
  attempt.error = std::max(attempt.error, *hiding);
  return attempt;
}

// A facade with many windows is an abutment too, and to hold all of its outline would cost the rest its shape.
std::optional<Attempt> GroupSimplifier::collapseAround(const GroupInput& group, std::span<const glm::vec3> pins) const {
  // A pin keeps about one triangle, so only the others are halved.
  Goal goal{.locked = {group.border.begin(), group.border.end()},
            .triangles = std::min(targetOf(group) + (pins.size() / 2), group.patch.triangleCount() * 3 / 4),
            .mesh = mesh_};
  goal.locked.insert(goal.locked.end(), pins.begin(), pins.end());
  std::optional<Attempt> held = collapseTo(group, goal);
  if (!held || mesh_.abutments.empty() || held->error <= kHoldingsLead * errorBefore(group)) return held;
  goal.mesh.abutments = {};
  std::optional<Attempt> loose = collapseTo(group, goal);
  return loose && kHoldingsLead * loose->error < held->error ? std::move(loose) : std::move(held);
}

std::optional<Attempt> GroupSimplifier::collapseTo(const GroupInput& group, const Goal& goal) const {
  std::optional<Attempt> best = chooseSeams(group, goal);
  if (!best) return std::nullopt;
  mend(*best, group, goal);
  gauge_.settle(*best, group);
  best->error += sinkCoveredLayers(best->clusters, group.border, group.error, best->deviation.distance);
  return best;
}

Attempt GroupSimplifier::simplifyBroadPart(const GroupInput& broad, std::size_t group_triangles) const {
  // A few broad triangles would only lose their shape for a small gain.
  if (kFewBroad * broad.patch.triangleCount() > group_triangles && broad.patch.triangleCount() > 1) {
    if (std::optional<Attempt> collapsed = collapse(broad)) return std::move(*collapsed);
  }
  Attempt attempt{.error = std::max(broad.error, kLeastError)};
  if (!broad.patch.indices.empty()) attempt.clusters = splitIntoClusters(broad.patch);
  attempt.deviation.witnesses = {broad.witnesses};
  return attempt;
}

// Thinning keeps coverage best, but cannot remove a part that has no like nearby. So where it would cost a much larger
// error, collapses get their turn, if they leave most of what the parts cover and the rest can be made up.
std::optional<Attempt> GroupSimplifier::keepThinParts(const GroupInput& group, const std::vector<bool>& is_thin,
                                                      ThinKind kind, std::optional<Attempt> collapsed) const {
  const Patch thin = group.patch.select(is_thin, true);
  GroupInput broad = broadPartOf(group, is_thin);
  const std::vector<glm::vec3> locked = withSharedPoints(group.border, broad.patch, thin);
  broad.border = locked;

  const Attempt attempt = simplifyBroadPart(broad, group.patch.triangleCount());
  const BroadParts rest{broad.patch.triangleCount(), attempt.triangleCount(),
                        static_cast<float>(broad.patch.bulk().area)};
  Thinner thinner(thin, kind, locked, attempt.error, rest, *mesh_.drift);
  const auto tryThinning = [&](float most_error) -> std::optional<Attempt> {
    std::optional<Patch> thinned = thinner.thinWithin(most_error);
    if (!thinned) return std::nullopt;
    Attempt result = attempt;
    result.error = thinner.error();
    finish(result, broad, mesh_, std::move(*thinned));
    gauge_.measureThinParts(result, group);
    return result;
  };
  std::optional<Attempt> thinned = tryThinning(collapsed ? collapsed->error : 0.0F);
  if (!collapsed) return thinned ? thinned : tryThinning(std::numeric_limits<float>::max());
  if (thinned && thinned->error <= kMostOvershoot * collapsed->error) return thinned;

  const Remains remains = measureRemains(group.patch, is_thin, collapsed->patch(), *mesh_.coverage);
  if (thinned) {
    // It strayed much further than it set out to, which a few crumbs are not worth.
    const bool are_crumbs = kFewBroad * thin.triangleCount() < group.patch.triangleCount();
    if (!remains.willDo() && !are_crumbs) return thinned;
  } else if (!remains.willDo() || remains.coverage < kWellKept) {
    const float lead = thinner.mergesFirst() ? kMergingsLead : kThinningsLead;
    thinned = tryThinning(remains.willDo() ? lead * collapsed->error : std::numeric_limits<float>::max());
    if (thinned) return thinned;
  }
  collapsed->gives_up_thin_parts = !remains.willDo();
  if (collapsed->gives_up_thin_parts) collapsed->error = std::max(collapsed->error, thinner.error());
  if (widenAndFinish(*collapsed, group, mesh_, remains.coverage)) gauge_.measureThinParts(*collapsed, group);
  return collapsed;
}

// Dropped leaves leave gaps by design, so only the distance to the source is measured.
std::optional<Attempt> GroupSimplifier::thinFoliage(const GroupInput& group, const FoliageSimplifier& foliage) const {
  const std::optional<Simplified> thinned = foliage.simplify(group.patch, group.border, group.error);
  // With a border, it does better to wait for other neighbours than to lose its leaves.
  if (!thinned) return group.border.empty() ? collapse(group) : std::nullopt;
  Attempt attempt{.clusters = splitIntoClusters(thinned->patch), .error = std::max(thinned->error, kLeastError)};
  attempt.deviation.witnesses.resize(attempt.clusters.size());
  const float tip = measureToSource(attempt.clusters, gauge_.surface(), kLeafTip * attempt.error, Sampling::kSparse) +
                    gauge_.snapError();
  attempt.error = std::max(attempt.error, tip / kLeafTip);
  return attempt;
}

// Keeps seams, unless crossing them is measured to show less.
std::optional<Attempt> GroupSimplifier::chooseSeams(const GroupInput& group, const Goal& goal) const {
  const std::optional<Simplified> first =
      simplifyPatch(group.patch, goal.locked, group.error, goal.triangles, goal.mesh, Seams::kKeep);
  if (!first) return std::nullopt;
  Attempt kept = gauge_.measure(*first, group);
  // No mending helps where the rest of the error is larger. On the first levels of a plain mesh that is rare, and to
  // settle only the attempt that wins saves much.
  if (group.level >= kHastyLevels || mesh_.texturing->anyTextured(group.patch.vertices)) gauge_.settle(kept, group);
  // Crossing smears about an edge.
  if (kept.seams == Seams::kCross || kept.error <= group.error + gauge_.snapError() ||
      kept.error < group.patch.meanEdge()) {
    return kept;
  }
  const std::optional<Simplified> second =
      simplifyPatch(group.patch, goal.locked, group.error, goal.triangles, goal.mesh, Seams::kCross);
  if (!second || second->error >= gauge_.settle(kept, group)) return kept;
  Attempt crossed = gauge_.measure(*second, group);
  return crossed.error < kept.error && gauge_.settle(crossed, group) < kept.error ? std::move(crossed)
                                                                                  : std::move(kept);
}

// A quadric cannot see a thin or a small part go. This tries again with a triangle locked at each point that strayed.
void GroupSimplifier::mend(Attempt& best, const GroupInput& group, const Goal& goal) const {
  if (!needsMending(best, group)) return;
  const std::vector<glm::vec3> positions = group.patch.positions();
  const std::vector<std::uint32_t> points = findPoints(positions);
  std::vector<glm::vec3> locked = goal.locked;
  const float unmended = best.error;
  const int tries = isLate(group) ? kMostLateMendings : kMostMendings;
  std::vector<glm::vec3> strays = best.deviation.strays;
  for (int i = 0; i < tries && !strays.empty() && needsMending(best, group); ++i) {
    for (const glm::vec3& stray : strays) {
      std::ranges::copy(longestTriangleAt(group.patch, positions, points, stray), std::back_inserter(locked));
    }
    const std::optional<Simplified> again =
        simplifyPatch(group.patch, locked, group.error, goal.triangles, goal.mesh, best.seams);
    if (!again) break;
    Attempt mended = gauge_.measure(*again, group);
    strays = mended.deviation.strays;
    const auto wins = [&] { return costOf(mended) < costOf(best) && mended.error < unmended; };
    if (!wins()) continue;
    if (best.is_settled) gauge_.settle(mended, group);
    if (wins()) best = std::move(mended);
  }
}

}  // namespace myr::builder
