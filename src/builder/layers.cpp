#include "builder/layers.h"

#include <algorithm>

#include "builder/survey.h"
#include "builder/triangle_tree.h"

namespace myr::builder {
namespace {

/// Of what each level adds to the error, so that a layer is sunk by more than it strays.
constexpr float kSinkShare = 1.5F;

/// Grid steps that rounding moves a vertex, at most.
constexpr float kMostRounding = 0.87F;

}  // namespace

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
    // A rib and its skin may each stray half way to the other. A rank of two allows for both layers by itself.
    const bool is_odd = vertex.ranks.x % 2 != 0 || vertex.ranks.y % 2 != 0;
    gap = std::min(gap, vertex.layerGap() / (is_odd ? 2.0F : 1.0F));
    if (vertex.position == glm::trunc(vertex.position)) error = std::max(error, kMostRounding);
    furthest = std::max({furthest, std::abs(vertex.ranks.x), std::abs(vertex.ranks.y)});
  }
  const layout::DepthBias bias{.excess = error - gap};
  return furthest > 1 || bias.excess > 0.0F ? std::optional(bias) : std::nullopt;
}

}  // namespace myr::builder
