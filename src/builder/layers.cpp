// layout/depth_bias.h explains ranks: two layers keep their order if theirs differ by two. A bias also moves a surface
// against all else around it, and one that is sunk shows what it encloses. So a side that is seen stays at zero unless
// it lies on another, and only one that is hidden everywhere is sunk. Two flat sheets need no ranks, since simplifying
// keeps each in its plane.
#include "builder/layers.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <tuple>

#include "builder/stacks.h"
#include "builder/triangle_tree.h"

namespace myr::builder {
namespace {

/// A gap varies from place to place, so this share of its mean stands for the least.
constexpr float kLeastOfGap = 0.5F;
constexpr int kTopRank = 4;
constexpr int kLowestSeenRank = -2;
/// A side is lifted if this share of what is seen of it lies on another.
constexpr float kLeastSupport = 0.25F;
/// The share of a sheet's front that must be hidden for it to sink, or lie on another to be an overlay.
constexpr float kMostly = 0.95F;
/// Of what each level adds to the error, so that a layer is sunk by more than it strays.
constexpr float kSinkShare = 1.5F;

/// Grid steps that rounding moves a vertex, at most.
constexpr float kMostRounding = 0.87F;

/// All the samples of one pair of sides.
struct Pair {
  Overlap mean;
  std::size_t samples;
};

auto keyOf(const Overlap& overlap) { return std::tie(overlap.upper, overlap.lower, overlap.kind); }

/// In the order of their keys.
std::vector<Pair> sumUpPairs(std::vector<Overlap> overlaps) {
  // Sums of floats depend on their order, so equal keys are sorted too.
  tbb::parallel_sort(overlaps.begin(), overlaps.end(), [](const Overlap& a, const Overlap& b) {
    return std::tuple(keyOf(a), a.gaps.x, a.gaps.y) < std::tuple(keyOf(b), b.gaps.x, b.gaps.y);
  });
  std::vector<Pair> pairs;
  for (const Overlap& overlap : overlaps) {
    if (pairs.empty() || keyOf(pairs.back().mean) != keyOf(overlap)) pairs.push_back({overlap, 0});
    Pair& pair = pairs.back();
    pair.mean.gaps += (overlap.gaps - pair.mean.gaps) / static_cast<float>(++pair.samples);
  }
  return pairs;
}

class Ranker {
 public:
  Ranker(std::span<Survey> surveys, std::span<const Sighting> sightings) : surveys_(surveys), sides_(surveys.size()) {
    for (std::size_t mesh = 0; mesh < surveys.size(); ++mesh) sides_[mesh].resize(2 * surveys[mesh].sheets.size());
    for (const Sighting& sighting : sightings) {
      Side& side = at(sighting.side);
      ++(sighting.is_hidden ? side.hidden : side.seen);
      if (sighting.is_supported) ++side.supported;
      if (sighting.is_overlay) ++side.overlaid;
    }
  }

  void rank(std::span<const Pair> pairs) {
    std::vector<Overlap> ordered;
    for (const Pair& pair : pairs) {
      noteGaps(pair.mean);
      if (needsOrder(pair, pairs)) ordered.push_back(pair.mean);
    }
    // The longest chains above and below each side, as far as they can show in a rank. That also ends any cycle.
    for (int round = 1; round <= (kTopRank - kLowestSeenRank) / 2; ++round) {
      for (const Overlap& each : ordered) {
        Side& upper = at(each.upper);
        Side& lower = at(each.lower);
        if (!upper.mayBeLifted() || lower.seen == 0) continue;
        upper.below = std::max(upper.below, std::min(lower.below + 1, round));
        lower.above = std::max(lower.above, std::min(upper.above + 1, round));
      }
    }
    for (const Overlap& each : ordered) {
      const Side& lower = at(each.lower);
      const Side& upper = at(each.upper);
      if (upper.seen > 0) rankOf(each.upper) = static_cast<std::int8_t>(upper.rank());
      rankOf(each.lower) = static_cast<std::int8_t>(
          lower.seen > 0 ? lower.rank() : std::min<int>({rankOf(each.lower), -2, upper.rank() - 2}));
      if (each.upper.side == 0 && upper.seen > 0 &&
          static_cast<float>(upper.overlaid) >= kMostly * static_cast<float>(upper.seen)) {
        sheetOf(each.upper).is_overlay = true;
      }
      if (each.lower.side == 0 && !sheetOf(each.lower).is_flat &&
          static_cast<float>(lower.hidden) >= kMostly * static_cast<float>(lower.hidden + lower.seen)) {
        sheetOf(each.lower).is_covered = true;
      }
    }
  }

 private:
  struct Side {
    std::uint32_t seen = 0;  ///< Samples.
    std::uint32_t hidden = 0;
    std::uint32_t supported = 0;  ///< Of those that are seen, like the next.
    std::uint32_t overlaid = 0;
    int above = 0;  ///< Layers that are seen somewhere.
    int below = 0;

    [[nodiscard]] bool mayBeLifted() const {
      return static_cast<float>(supported) > kLeastSupport * static_cast<float>(seen);
    }

    /// Either term falls by two from a layer to the one under it.
    [[nodiscard]] int rank() const { return std::max(std::min(2 * below, kTopRank - (2 * above)), kLowestSeenRank); }
  };

  Side& at(const SheetSide& side) {
    return sides_[side.mesh][(2 * std::size_t{side.sheet}) + (side.side != 0 ? 1 : 0)];
  }
  Sheet& sheetOf(const SheetSide& side) { return surveys_[side.mesh].sheets[side.sheet]; }
  std::int8_t& rankOf(const SheetSide& side) { return sheetOf(side).ranks[side.side]; }

  void noteGaps(const Overlap& overlap) {
    const auto lessen = [](float& gap, float mean) { gap = std::min(gap, kLeastOfGap * mean); };
    if (overlap.kind == Overlap::Kind::kNear) {
      lessen(sheetOf(overlap.upper).gap, overlap.gaps.x);
    } else {
      lessen(sheetOf(overlap.upper).layer_gap, overlap.gaps.x);
      lessen(sheetOf(overlap.lower).layer_gap, overlap.gaps.y);
    }
  }

  /// Of two sheets that cross, the one that is on top more often counts as the upper.
  bool needsOrder(const Pair& pair, std::span<const Pair> pairs) {
    const Overlap& own = pair.mean;
    if (own.kind != Overlap::Kind::kLayers || (sheetOf(own.upper).is_flat && sheetOf(own.lower).is_flat)) return false;
    const Overlap reverse{.upper = own.lower, .lower = own.upper, .kind = own.kind};
    const auto other =
        std::ranges::lower_bound(pairs, keyOf(reverse), {}, [](const Pair& each) { return keyOf(each.mean); });
    return other == pairs.end() || keyOf(other->mean) != keyOf(reverse) || other->samples < pair.samples;
  }

  std::span<Survey> surveys_;
  std::vector<std::vector<Side>> sides_;  ///< For each mesh, two for each sheet.
};

}  // namespace

void rankLayers(const Source& source, std::span<Survey> surveys) {
  Stacks stacks = sampleStacks(source, surveys);
  if (!stacks.overlaps.empty()) Ranker(surveys, stacks.sightings).rank(sumUpPairs(std::move(stacks.overlaps)));
}

float sinkCoveredLayers(std::span<Cluster> clusters, std::span<const glm::vec3> locked, float error_before,
                        float error) {
  const auto depthOf = [&](const Vertex& vertex) {
    const bool sinks = (vertex.flags & (format::kCoveredVertex | format::kBorderVertex)) == format::kCoveredVertex;
    return sinks ? std::max(kSinkShare * (error - std::max(error_before, vertex.layerGap())), 0.0F) : 0.0F;
  };
  const auto hasDepth = [&](const Cluster& each) { return std::ranges::any_of(each.vertices, depthOf); };
  if (std::ranges::none_of(clusters, hasDepth)) return 0.0F;

  Patch patch;
  for (const Cluster& cluster : clusters) patch.append(cluster);
  const std::vector<std::uint32_t> points = findPoints(patch.positions());
  const std::vector<bool> is_locked = patch.findAmong(locked);
  std::vector<glm::vec3> normals(points.size(), glm::vec3(0.0F));
  for (std::size_t i = 0; i < patch.indices.size(); ++i)
    normals[points[patch.indices[i]]] += normalOf(patch.triangle(i / 3));
  std::vector<float> depths(points.size(), error);
  for (std::size_t i = 0; i < points.size(); ++i) {
    depths[points[i]] = is_locked[i] ? 0.0F : std::min(depths[points[i]], depthOf(patch.vertices[i]));
  }

  float furthest = 0.0F;
  std::size_t next = 0;
  for (Cluster& cluster : clusters) {
    for (Vertex& vertex : cluster.vertices) {
      const std::uint32_t point = points[next++];
      const float length = glm::length(normals[point]);
      if (depths[point] == 0.0F || !std::isnormal(length)) continue;
      vertex.position =
          roundWithin(vertex.position - (normals[point] * (depths[point] / length)), depths[point] / 8.0F);
      furthest = std::max(furthest, depths[point]);
    }
  }
  return furthest;
}

float measureLostLayers(std::span<const Cluster> simplified, const Patch& before, float known) {
  constexpr float kLikeColor = 64.0F;
  constexpr float kMostWidths = 4.0F;
  std::optional<TriangleTree> tree;
  std::uint32_t hint = 0;
  for (std::size_t i = 0; i < before.triangleCount(); ++i) {
    const Vertex& own = before.vertices[before.indices[3 * i]];
    if (own.gap == 0 || own.ranks.x < -1) continue;
    // However far its like is, a triangle shows no more than its own size.
    const Triangle corners = before.triangle(i);
    const float area = areaOf(corners);
    const float size = std::min(std::sqrt(area), kMostWidths * 2.0F * area / glm::length(boxOf(corners).size()));
    if (!(size > known)) continue;
    if (!tree) tree.emplace(simplified);
    const glm::vec3 middle = centroid(corners);
    hint = tree->nearest(middle, hint, known).triangle;
    known = std::max(known, tree->leastCost(middle, hint, size, known, [&](std::uint32_t triangle) {
      const Cluster& cluster = simplified[tree->clusterOf(triangle)];
      const glm::u8vec3 others = cluster.triangles[tree->indexInCluster(triangle)];
      const bool is_like = std::ranges::any_of(std::array{others.x, others.y, others.z}, [&](std::uint8_t index) {
        const Vertex& other = cluster.vertices[index];
        return other.material == own.material &&
               glm::distance(glm::vec4(other.color), glm::vec4(own.color)) < kLikeColor;
      });
      return is_like ? distanceTo(middle, tree->triangle(triangle)) : size;
    }));
  }
  return known;
}

std::optional<layout::DepthBias> depthBiasOf(const Cluster& cluster, float error) {
  float gap = Sheet::kNoGap;
  int furthest = 0;
  for (const Vertex& vertex : cluster.vertices) {
    if (vertex.ranks == glm::i8vec2(0)) continue;
    gap = std::min(gap, vertex.layerGap());
    if (vertex.position == glm::trunc(vertex.position)) error = std::max(error, kMostRounding);
    furthest = std::max({furthest, std::abs(vertex.ranks.x), std::abs(vertex.ranks.y)});
  }
  // Each of two layers may stray half way to the other.
  const layout::DepthBias bias{.excess = error - (gap / 2.0F)};
  return furthest > 1 || bias.excess > 0.0F ? std::optional(bias) : std::nullopt;
}

}  // namespace myr::builder
