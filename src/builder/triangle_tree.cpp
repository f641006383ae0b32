#include "builder/triangle_tree.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "core/median_split.h"

namespace myr::builder {
namespace {

constexpr std::size_t kParallelTriangles = 16384;
/// Neighbours are found within runs of this many triangles, which fit a cache, and which threads can share out.
constexpr std::size_t kRunTriangles = 4096;
/// A longer walk is slower than a search.
constexpr int kMostSteps = 20;
/// The area of the smallest boxes, over that of the box around all. A scan has about 2.
constexpr float kCrowded = 32.0F;
constexpr float kFar = std::numeric_limits<float>::infinity();

float lengthSquared(const glm::vec3& vector) { return glm::dot(vector, vector); }

/// From 0 to 1. Corners are on the grid, so an edge is at least 1 long, unless only a pose parts its ends.
float nearestAlong(const glm::vec3& edge, const glm::vec3& offset) {
  return glm::clamp(glm::dot(offset, edge) / std::max(lengthSquared(edge), 1.0F), 0.0F, 1.0F);
}

/// Over a triangle, the distance to its plane; beside it, the distance to the nearest edge.
Lanes distanceSquared(const Lanes3& point, const std::array<Lanes3, 3>& corners) {
  const Lanes3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  Lanes to_edges = spread(kFar);
  Lanes inside = spread(kFar);
  for (std::size_t i = 0; i < 3; ++i) {
    const Lanes3 edge = corners[i == 2 ? 0 : i + 1] - corners[i];
    const Lanes3 offset = point - corners[i];
    const Lanes along = dot(offset, edge) / greater(dot(edge, edge), spread(1.0F));
    const Lanes3 apart = offset - (edge * lesser(greater(along, spread(0.0F)), spread(1.0F)));
    to_edges = lesser(to_edges, dot(apart, apart));
    inside = lesser(inside, dot(cross(edge, offset), normal));
  }
  const Lanes height = dot(point - corners[0], normal);
  return whereLess(spread(0.0F), inside, height / greater(dot(normal, normal), spread(1.0F)) * height, to_edges);
}

/// Zero for a triangle with no area.
glm::mat2x3 thinAxesOf(const Triangle& triangle) {
  const glm::dvec3 normal = glm::cross(glm::dvec3(triangle[1] - triangle[0]), glm::dvec3(triangle[2] - triangle[0]));
  if (normal == glm::dvec3(0.0)) return glm::mat2x3(0.0F);
  const glm::dvec3 longest = std::ranges::max(
      {triangle[1] - triangle[0], triangle[2] - triangle[1], triangle[0] - triangle[2]}, {}, lengthSquared);
  return {glm::normalize(normal), glm::normalize(glm::cross(normal, longest))};
}

struct Item {
  glm::vec3 center;
  std::uint32_t place;
};

/// Splits at powers of two, so that each node's triangles are a run whose place follows from the node's.
// NOLINTNEXTLINE(misc-no-recursion): the first part is half a power of two, and the second is no larger
void sortInSpace(std::span<Item> items) {
  if (items.size() <= kLanes) return;
  const std::size_t first = std::bit_ceil(items.size()) / 2;
  splitInSpace(items, first, [](const Item& item) -> const glm::vec3& { return item.center; });
  if (items.size() >= kParallelTriangles) {
    tbb::parallel_invoke([&] { sortInSpace(items.first(first)); }, [&] { sortInSpace(items.subspan(first)); });
  } else {
    sortInSpace(items.first(first));
    sortInSpace(items.subspan(first));
  }
}

}  // namespace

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
  std::vector<Item> items;
  items.reserve(clusters.size() * layout::kMaxClusterTriangles);
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
    for (std::uint32_t i = 0; i < clusters[cluster].triangles.size(); ++i) {
      items.push_back({centroid(triangleOf(clusters[cluster], i)), (cluster * layout::kMaxClusterTriangles) + i});
    }
  }
  sortInSpace(items);
  places_.resize(items.size());
  std::ranges::transform(items, places_.begin(), &Item::place);
  packets_.resize(divideRoundingUp(size(), kLanes));
  facets_.resize(size());
  neighbours_.resize(3 * size());
  tbb::parallel_for(std::size_t{0}, size(), kRunTriangles, [&](std::size_t first) { fillRun(clusters, first); });
  buildNodes();
  if (hasCrowdedBoxes()) buildSlabs();
}

void TriangleTree::fillRun(std::span<const Cluster> clusters, std::size_t first) {
  std::vector<Triangle> run(std::min(kRunTriangles, size() - first));
  const auto base = static_cast<std::uint32_t>(first);
  for (std::uint32_t i = 0; i < run.size(); ++i)
    run[i] = triangleOf(clusters[clusterOf(base + i)], indexInCluster(base + i));
  // The last packet is filled up with its last triangle.
  for (std::uint32_t i = 0; i < run.size() || i % kLanes != 0; ++i) {
    const Triangle& corners = run[std::min<std::size_t>(i, run.size() - 1)];
    for (std::size_t corner = 0; corner < 3; ++corner)
      packets_[(base + i) / kLanes][corner].set(i % kLanes, corners[corner]);
  }
  std::ranges::transform(run, &facets_[first], [](const Triangle& each) { return Facet(each); });
  std::ranges::transform(findNeighbours(run), &neighbours_[3 * first], [&](std::uint32_t each) { return base + each; });
}

void TriangleTree::buildNodes() {
  for (std::size_t count = packets_.size(); count > 1; count = levels_.back().size()) {
    std::vector<Node> nodes(divideRoundingUp(count, kLanes));
    for (std::uint32_t child = 0; child < count; ++child) {
      Box box;
      for (unsigned lane = 0; lane < kLanes; ++lane) {
        if (levels_.empty()) {
          for (const Lanes3& corners : packets_[child]) box.add(corners.at(lane));
        } else {
          box.add(Box{levels_.back()[child].min.at(lane), levels_.back()[child].max.at(lane)});
        }
      }
      nodes[child / kLanes].min.set(child % kLanes, box.min);
      nodes[child / kLanes].max.set(child % kLanes, box.max);
    }
    levels_.push_back(std::move(nodes));
  }
}

bool TriangleTree::hasCrowdedBoxes() const {
  if (levels_.empty()) return false;
  const auto areaOf = [](const Box& box) { return glm::dot(box.size(), {box.size().y, box.size().z, box.size().x}); };
  Box whole;
  float sum = 0.0F;
  for (std::uint32_t packet = 0; packet < packets_.size(); ++packet) {
    const Node& node = levels_.front()[packet / kLanes];
    const Box box{node.min.at(packet % kLanes), node.max.at(packet % kLanes)};
    whole.add(box);
    sum += areaOf(box);
  }
  return sum > kCrowded * areaOf(whole);
}

void TriangleTree::buildSlabs() {
  const auto count = static_cast<std::uint32_t>(size());
  std::size_t run = kLanes;
  for (const std::vector<Node>& nodes : levels_) {
    std::vector<Slabs>& slabs = slabs_.emplace_back(nodes.size());
    for (std::uint32_t child = 0; child * run < count; ++child) {
      const auto triangles =
          std::views::iota(child * run, std::min((child + 1) * run, size())) |
          std::views::transform([&](std::size_t i) { return triangle(static_cast<std::uint32_t>(i)); });
      const unsigned lane = child % kLanes;
      const glm::vec3 origin = nodes[child / kLanes].min.at(lane);
      const glm::mat2x3 axes = thinAxesOf(std::ranges::max(triangles, {}, [](const Triangle& each) {
        return lengthSquared(glm::cross(each[1] - each[0], each[2] - each[0]));
      }));
      Box extent;
      for (const Triangle& each : triangles) {
        for (const glm::vec3& corner : each) extent.add({(corner - origin) * axes, 0.0F});
      }
      for (int axis = 0; axis < 2; ++axis) {
        Slab& slab = slabs[child / kLanes][static_cast<std::size_t>(axis)];
        slab.normal.set(lane, axes[axis]);
        slab.min[lane] = extent.min[axis];
        slab.max[lane] = extent.max[axis];
      }
    }
    run *= kLanes;
  }
}

/// Calls a visitor with each triangle that is nearer than the best so far, and its squared distance. The visitor
/// returns the squared cost of that triangle, which is no less.
template <typename Visitor>
class TriangleTree::Search {
 public:
  Search(const TriangleTree& tree, const glm::vec3& point, float limit, float enough, const Visitor& visitor)
      : point_(spread(point)),
        tree_(&tree),
        visitor_(&visitor),
        best_squared_(limit * limit),
        enough_squared_(enough * enough) {}

  /// It climbs from the hint, since one point usually lies near the last.
  Hit from(std::uint32_t hint) {
    best_ = hint;
    std::uint32_t child = hint / kLanes;
    visitPacket(child);
    for (std::size_t level = 0; level < tree_->levels_.size() && !isDone(); ++level, child /= kLanes) {
      Lanes distances = distancesIn(level, child / kLanes);
      distances[child % kLanes] = kFar;
      descend(level, child / kLanes, distances);
    }
    return {.distance = std::sqrt(best_squared_), .triangle = best_};
  }

 private:
  [[nodiscard]] bool isDone() const { return best_squared_ <= enough_squared_; }

  [[nodiscard]] Lanes distancesIn(std::size_t level, std::uint32_t node) const {
    const Node& boxes = tree_->levels_[level][node];
    const Lanes3 outside = greater(greater(boxes.min - point_, point_ - boxes.max), Lanes3{});
    if (tree_->slabs_.empty()) return dot(outside, outside);
    Lanes beyond{};
    for (const Slab& slab : tree_->slabs_[level][node]) {
      const Lanes along = dot(point_ - boxes.min, slab.normal);
      const Lanes past = greater(greater(slab.min - along, along - slab.max), Lanes{});
      beyond = beyond + (past * past);
    }
    return greater(beyond, dot(outside, outside));
  }

  // NOLINTNEXTLINE(misc-no-recursion): each call is a level lower
  void descend(std::size_t level, std::uint32_t node, Lanes distances) {
    for (unsigned lane = leastLane(distances); distances[lane] < best_squared_ && !isDone();
         lane = leastLane(distances)) {
      distances[lane] = kFar;
      const std::uint32_t child = (node * kLanes) + lane;
      if (level == 0) {
        visitPacket(child);
      } else {
        descend(level - 1, child, distancesIn(level - 1, child));
      }
    }
  }

  void visitPacket(std::uint32_t packet) {
    Lanes distances = distanceSquared(point_, tree_->packets_[packet]);
    for (unsigned lane = leastLane(distances); distances[lane] < best_squared_ && !isDone();
         lane = leastLane(distances)) {
      const std::uint32_t triangle = std::min((packet * kLanes) + lane, static_cast<std::uint32_t>(tree_->size() - 1));
      const float cost = (*visitor_)(triangle, distances[lane]);
      if (cost < best_squared_) {
        best_squared_ = cost;
        best_ = triangle;
      }
      if (cost <= distances[lane]) return;
      distances[lane] = kFar;
    }
  }

  Lanes3 point_;
  const TriangleTree* tree_;
  const Visitor* visitor_;
  float best_squared_;
  float enough_squared_;
  std::uint32_t best_ = 0;
};

// It walks over the surface toward the point first, which is several times as quick as a search, and is usually enough.
TriangleTree::Hit TriangleTree::nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                                        float near_below) const {
  std::uint32_t before = hint;
  for (int step = 0; step < kMostSteps; ++step) {
    const auto around = std::span(neighbours_).subspan(std::size_t{3} * hint).first<3>();
    prefetch(&facets_[around[0]]);
    prefetch(&facets_[around[1]]);
    prefetch(&facets_[around[2]]);
    const Facet::Sight sight = facets_[hint].look(point);
    if (sight.distance <= (sight.is_over ? std::max(near_enough, near_below) : near_enough))
      return {sight.distance, hint};
    const std::uint32_t next = around[sight.way_out];
    if (sight.is_over || next == before || next == hint) break;
    before = std::exchange(hint, next);
  }
  const auto visit = [](std::uint32_t, float squared) { return squared; };
  return Search(*this, point, kFar, near_enough, visit).from(hint);
}

TriangleTree::Hit TriangleTree::nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                                        const std::function<float(std::uint32_t triangle)>& penalty) const {
  // Penalties cost more to find than distances, and the nearest triangle's is usually small enough.
  const auto visit = [&](std::uint32_t triangle, float squared) {
    const float extra = penalty(triangle);
    return squared + (extra * (extra + (2.0F * std::sqrt(squared))));
  };
  return Search(*this, point, kFar, near_enough, visit).from(nearest(point, hint, near_enough).triangle);
}

float TriangleTree::leastCost(const glm::vec3& point, std::uint32_t hint, float limit, float cheap_enough,
                              const std::function<float(std::uint32_t triangle)>& cost) const {
  const auto visit = [&](std::uint32_t triangle, float squared) {
    const float found = std::min(cost(triangle), limit);
    return std::max(squared, found * found);
  };
  return Search(*this, point, limit, cheap_enough, visit).from(hint).distance;
}

}  // namespace myr::builder
