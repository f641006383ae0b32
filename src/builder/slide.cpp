#include "builder/slide.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace myr::builder {
namespace {

constexpr float kNowhere = std::numeric_limits<float>::max();
/// UVs are rounded to whole steps, so a smaller difference means nothing.
constexpr double kUvRounding = 0.5;

/// As weights of a triangle's corners. The corners themselves come first.
constexpr std::array<glm::dvec3, 10> kSlideSamples{{{1.0, 0.0, 0.0},
                                                    {0.0, 1.0, 0.0},
                                                    {0.0, 0.0, 1.0},
                                                    {1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0},
                                                    {0.5, 0.5, 0.0},
                                                    {0.0, 0.5, 0.5},
                                                    {0.5, 0.0, 0.5},
                                                    {4.0 / 6.0, 1.0 / 6.0, 1.0 / 6.0},
                                                    {1.0 / 6.0, 4.0 / 6.0, 1.0 / 6.0},
                                                    {1.0 / 6.0, 1.0 / 6.0, 4.0 / 6.0}}};

/// The length over which UVs with these gradients change by `change`. Where they change less than half as fast one way
/// as the other, a texture is smeared, and its sliding shows no more than at half. The change is over kUvRounding.
double lengthFor(const glm::dvec2& change, const glm::dvec3& of_u, const glm::dvec3& of_v) {
  const double size = glm::length(change);
  const double uu = glm::dot(of_u, of_u);
  const double vv = glm::dot(of_v, of_v);
  if (uu + vv == 0.0) return kNowhere;
  // The squares of the two rates, and the share of the change's square that is along the faster.
  const glm::dvec2 skew((uu - vv) / 2.0, glm::dot(of_u, of_v));
  const double spread = glm::length(skew);
  const double fast = ((uu + vv) / 2.0) + spread;
  const double slow = std::max(fast - (2.0 * spread), fast / 4.0);
  const glm::dvec2 doubled((change.x * change.x) - (change.y * change.y), 2.0 * change.x * change.y);
  const double share = spread > 0.0 ? (1.0 + (glm::dot(skew, doubled) / (spread * size * size))) / 2.0 : 1.0;
  return (size - kUvRounding) * std::sqrt((share / fast) + ((1.0 - share) / slow));
}

/// From `point` to where the plane of a triangle of the source has `uvs`. It may return kNowhere for any over `limit`.
float distanceToUvs(const glm::dvec3& point, const glm::dvec4& uvs, const Triangle& triangle,
                    const std::array<Texturing::Uvs, 3>& corner_uvs, double limit) {
  const glm::dvec3 first = triangle[1] - triangle[0];
  const glm::dvec3 second = triangle[2] - triangle[0];
  const glm::dvec3 normal = glm::cross(first, second);
  const double squared = glm::dot(normal, normal);
  if (squared == 0.0) return kNowhere;

  const double inverse = 1.0 / squared;
  const glm::dvec3 to_first = glm::cross(second, normal) * inverse;
  const glm::dvec3 to_second = glm::cross(normal, first) * inverse;
  const glm::dvec3 offset = point - glm::dvec3(triangle[0]);
  const glm::dvec4 at_first = corner_uvs[1] - corner_uvs[0];
  const glm::dvec4 at_second = corner_uvs[2] - corner_uvs[0];
  const glm::dvec4 change = uvs - glm::dvec4(corner_uvs[0]) - (at_first * glm::dot(offset, to_first)) -
                            (at_second * glm::dot(offset, to_second));
  double along = 0.0;
  for (const int u : {0, 2}) {
    const glm::dvec2 own(change[u], change[u + 1]);
    if (glm::dot(own, own) <= kUvRounding * kUvRounding) continue;
    const glm::dvec3 of_u = (to_first * at_first[u]) + (to_second * at_second[u]);
    const glm::dvec3 of_v = (to_first * at_first[u + 1]) + (to_second * at_second[u + 1]);
    // No UVs change faster than both gradients together.
    const double most = (limit * std::sqrt(glm::dot(of_u, of_u) + glm::dot(of_v, of_v))) + kUvRounding;
    if (glm::dot(own, own) > most * most) return kNowhere;
    along = std::max(along, lengthFor(own, of_u, of_v));
  }
  const double above = glm::dot(offset, normal);
  return static_cast<float>(std::min<double>(std::sqrt((along * along) + (above * above * inverse)), kNowhere));
}

/// However wrong its UVs are, a triangle shows no more than this. One of a thin part has nothing beside it to be at
/// odds with, so only its width counts.
float sizeOf(const Corners& corners) {
  const Triangle triangle{corners[0]->position, corners[1]->position, corners[2]->position};
  const bool is_thin = (corners[0]->flags & corners[1]->flags & corners[2]->flags & format::kThinVertex) != 0;
  return is_thin ? widthOf(triangle) : std::sqrt(2.0F * areaOf(triangle));
}

}  // namespace

SlideGauge::SlideGauge(std::span<const Cluster> source, const TriangleTree& tree, const Texturing& texturing)
    : tree_(&tree), texturing_(&texturing) {
  if (std::ranges::none_of(source, [&](const Cluster& each) { return texturing.anyTextured(each.vertices); })) return;
  for (std::size_t pair = 0; pair < texturing.pairCount(); ++pair) {
    std::vector<Mapping>& mappings = mappings_.emplace_back();
    mappings.reserve(tree.size());
    for (std::uint32_t i = 0; i < tree.size(); ++i) {
      mappings.push_back(mappingOf(cornersOf(source[tree.clusterOf(i)], tree.indexInCluster(i)), pair));
    }
  }
}

float SlideGauge::measure(std::span<const Cluster> simplified, float known) const {
  if (mappings_.empty()) return known;
  std::uint32_t hint = 0;
  for (const Cluster& cluster : simplified) {
    std::array<bool, layout::kMaxClusterVertices> sampled{};
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      if (sizeOf(cornersOf(cluster, i)) <= known) continue;
      const auto isDone = [&](int corner) { return std::exchange(sampled[cluster.triangles[i][corner]], true); };
      known = measureRest(cornersOf(cluster, i), {isDone(0), isDone(1), isDone(2)}, known, hint);
    }
  }
  return known;
}

float SlideGauge::measure(const Corners& corners, float known, std::uint32_t& hint) const {
  return measureRest(corners, {}, known, hint);
}

float SlideGauge::measureRest(const Corners& corners, const std::array<bool, 3>& done, float known,
                              std::uint32_t& hint) const {
  if (!texturing_->isTextured(*corners[0])) return known;
  const Triangle at{corners[0]->position, corners[1]->position, corners[2]->position};
  const float size = sizeOf(corners);
  for (std::size_t pair = 0; pair < mappings_.size() && known < size; ++pair) {
    const Mapping mapping = mappingOf(corners, pair);
    for (std::size_t i = 0; i < kSlideSamples.size() && known < size; ++i) {
      if (i < done.size() && done[i]) continue;
      const glm::dvec3& shares = kSlideSamples[i];
      const glm::dvec3 point =
          (glm::dvec3(at[0]) * shares.x) + (glm::dvec3(at[1]) * shares.y) + (glm::dvec3(at[2]) * shares.z);
      const glm::dvec4 uvs = (glm::dvec4(mapping.uvs[0]) * shares.x) + (glm::dvec4(mapping.uvs[1]) * shares.y) +
                             (glm::dvec4(mapping.uvs[2]) * shares.z);
      const auto costOf = [&](std::uint32_t triangle, float limit) {
        const Mapping& source = mappings_[pair][triangle];
        if (source.material != mapping.material) return kNowhere;
        return distanceToUvs(point, uvs, tree_->triangle(triangle), source.uvs, limit);
      };
      const TriangleTree::Hit hit = tree_->nearest(point, hint, known / 2.0F, known);
      hint = hit.triangle;
      if (hit.distance <= known && costOf(hint, known) <= known) continue;
      const auto costWithinSize = [&](std::uint32_t triangle) { return costOf(triangle, size); };
      known = std::max(known, tree_->leastCost(point, hint, size, known, std::cref(costWithinSize)));
    }
  }
  return known;
}

SlideGauge::Mapping SlideGauge::mappingOf(const Corners& corners, std::size_t pair) const {
  const auto at = [&](std::size_t corner) { return texturing_->uvsOf(*corners[corner], pair); };
  return {.uvs = {at(0), at(1), at(2)}, .material = corners[0]->material};
}

}  // namespace myr::builder
