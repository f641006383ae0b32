#include "builder/triangle_tree.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>

#include "core/median_split.h"

namespace myr::builder {
namespace {

constexpr std::size_t kLeafTriangles = 4;
constexpr std::size_t kParallelTriangles = 16384;

float lengthSquared(const glm::vec3& vector) { return glm::dot(vector, vector); }

float distanceSquared(const glm::vec3& point, const Box& box) {
  return lengthSquared(glm::max(glm::max(box.min - point, point - box.max), 0.0F));
}

/// From 0 to 1. Corners are on the grid, so an edge is at least 1 long, unless only a pose parts its ends.
float nearestAlong(const glm::vec3& edge, const glm::vec3& offset) {
  return glm::clamp(glm::dot(offset, edge) / std::max(lengthSquared(edge), 1.0F), 0.0F, 1.0F);
}

/// Over the triangle, the distance to its plane; beside it, the distance to the nearest edge.
float distanceSquared(const glm::vec3& point, const Triangle& triangle) {
  const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  const float normal_squared = lengthSquared(normal);
  float nearest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::vec3 edge = triangle[(i + 1) % 3] - triangle[i];
    const glm::vec3 offset = point - triangle[i];
    if (normal_squared > 0.0F && glm::dot(glm::cross(edge, offset), normal) >= 0.0F) continue;
    nearest = std::min(nearest, lengthSquared(offset - (nearestAlong(edge, offset) * edge)));
  }
  if (nearest < std::numeric_limits<float>::max()) return nearest;
  const float height = glm::dot(point - triangle[0], normal);
  return height / normal_squared * height;
}

}  // namespace

Triangle triangleOf(const Cluster& cluster, std::size_t index) {
  const glm::u8vec3 corners = cluster.triangles[index];
  return {cluster.vertices[corners.x].position, cluster.vertices[corners.y].position,
          cluster.vertices[corners.z].position};
}

glm::vec3 nearestShares(const glm::vec3& point, const Triangle& triangle) {
  const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  glm::vec3 areas(0.0F);
  glm::vec3 on_edge(0.0F);
  float nearest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::vec3 edge = triangle[(i + 1) % 3] - triangle[i];
    const glm::vec3 offset = point - triangle[i];
    const auto corner = static_cast<int>(i);
    areas[(corner + 2) % 3] = glm::dot(glm::cross(edge, offset), normal);
    const float along = nearestAlong(edge, offset);
    if (const float squared = lengthSquared(offset - (along * edge)); squared < nearest) {
      nearest = squared;
      on_edge = glm::vec3(0.0F);
      on_edge[corner] = 1.0F - along;
      on_edge[(corner + 1) % 3] = along;
    }
  }
  return glm::all(glm::greaterThan(areas, glm::vec3(0.0F))) ? areas / (areas.x + areas.y + areas.z) : on_edge;
}

TriangleTree::TriangleTree(std::span<const Cluster> clusters) {
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
    for (std::uint32_t i = 0; i < clusters[cluster].triangles.size(); ++i) {
      items_.push_back({triangleOf(clusters[cluster], i), (cluster * layout::kMaxClusterTriangles) + i});
    }
  }
  boxes_.resize(2 * std::bit_ceil(divideRoundingUp(items_.size(), kLeafTriangles)));
  build(1, items_);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves its input
void TriangleTree::build(std::size_t node, std::span<Item> items) {
  if (items.size() <= kLeafTriangles) {
    for (const Item& item : items) {
      for (const glm::vec3& corner : item.triangle) boxes_[node].add(corner);
    }
    return;
  }
  const std::size_t half = items.size() / 2;
  splitInSpace(items, half, [](const Item& item) { return item.triangle[0] + item.triangle[1] + item.triangle[2]; });
  if (items.size() >= kParallelTriangles) {
    tbb::parallel_invoke([&] { build(2 * node, items.first(half)); },
                         [&] { build((2 * node) + 1, items.subspan(half)); });
  } else {
    build(2 * node, items.first(half));
    build((2 * node) + 1, items.subspan(half));
  }
  boxes_[node] = boxes_[2 * node];
  boxes_[node].add(boxes_[(2 * node) + 1]);
}

template <typename Visitor>
void TriangleTree::search(const glm::vec3& point, const float& best_squared, float enough,
                          const Visitor& visitor) const {
  struct Visit {
    std::uint32_t node;
    std::uint32_t first;
    std::uint32_t count;
    float distance_squared;
  };
  std::array<Visit, 40> stack;  // NOLINT(*-member-init): entries are written before they are read
  std::size_t depth = 0;
  stack[depth++] = {
      .node = 1, .first = 0, .count = static_cast<std::uint32_t>(items_.size()), .distance_squared = 0.0F};

  while (depth > 0 && best_squared > enough * enough) {
    const Visit visit = stack[--depth];
    if (visit.distance_squared >= best_squared) continue;
    if (visit.count <= kLeafTriangles) {
      for (std::uint32_t i = visit.first; i < visit.first + visit.count; ++i) visitor(i);
      continue;
    }
    const auto child = [&](std::uint32_t node, std::uint32_t first, std::uint32_t count) {
      return Visit{
          .node = node, .first = first, .count = count, .distance_squared = distanceSquared(point, boxes_[node])};
    };
    const std::uint32_t half = visit.count / 2;
    Visit nearer = child(2 * visit.node, visit.first, half);
    Visit further = child((2 * visit.node) + 1, visit.first + half, visit.count - half);
    if (further.distance_squared < nearer.distance_squared) std::swap(nearer, further);
    stack[depth++] = further;
    stack[depth++] = nearer;
  }
}

TriangleTree::Hit TriangleTree::nearest(const glm::vec3& point, std::uint32_t hint, float near_enough) const {
  std::uint32_t best = hint;
  float best_squared = distanceSquared(point, items_[hint].triangle);
  search(point, best_squared, near_enough, [&](std::uint32_t i) {
    const float squared = distanceSquared(point, items_[i].triangle);
    if (squared < best_squared) {
      best_squared = squared;
      best = i;
    }
  });
  return {.distance = std::sqrt(best_squared), .triangle = best};
}

TriangleTree::Hit TriangleTree::nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                                        const std::function<float(std::uint32_t triangle)>& penalty) const {
  // Penalties cost more to find than distances, and the nearest triangle's is usually small enough.
  Hit best = nearest(point, hint, near_enough);
  const float first_penalty = penalty(best.triangle);
  if (first_penalty == 0.0F) return best;
  best.distance += first_penalty;
  float best_squared = best.distance * best.distance;
  search(point, best_squared, near_enough, [&](std::uint32_t i) {
    const float squared = distanceSquared(point, items_[i].triangle);
    if (squared >= best_squared) return;
    if (const float distance = std::sqrt(squared) + penalty(i); distance < best.distance) {
      best = {.distance = distance, .triangle = i};
      best_squared = distance * distance;
    }
  });
  return best;
}

float TriangleTree::leastCost(const glm::vec3& point, float limit, float cheap_enough,
                              const std::function<float(std::uint32_t triangle)>& cost) const {
  float best_squared = limit * limit;
  search(point, best_squared, cheap_enough, [&](std::uint32_t i) {
    const float squared = distanceSquared(point, items_[i].triangle);
    if (squared >= best_squared) return;
    const float found = std::min(cost(i), limit);
    best_squared = std::min(best_squared, std::max(squared, found * found));
  });
  return std::sqrt(best_squared);
}

}  // namespace myr::builder
