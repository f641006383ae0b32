#include "builder/triangle_tree.h"

#include <tbb/parallel_invoke.h>

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "core/median_split.h"
#include "core/sweeps.h"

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

}  // namespace

glm::vec3 nearestShares(const glm::vec3& point, const Triangle& triangle) {
  return EdgeLanes(triangle).nearestShares(point);
}

struct TriangleTree::Item {
  glm::vec3 center;
  std::uint32_t place;
};

// Splits at powers of two, so that each node's triangles are a run whose place follows from the node's.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the room
Box TriangleTree::sortInSpace(std::span<Item> items, std::size_t node, std::size_t room) {
  Box first;
  if (room <= kLanes) {
    for (const Item& item : items) first.add(item.center);
    return first;
  }
  const std::size_t half = room / 2;
  if (items.size() <= half) return sortInSpace(items, 2 * node, half);
  const int axis = splitInSpace(items, half, [](const Item& item) -> const glm::vec3& { return item.center; });
  Box second;
  // NOLINTBEGIN(misc-no-recursion)
  const auto sortFirst = [&] { first = sortInSpace(items.first(half), 2 * node, half); };
  const auto sortSecond = [&] { second = sortInSpace(items.subspan(half), (2 * node) + 1, half); };
  // NOLINTEND(misc-no-recursion)
  if (items.size() >= kParallelTriangles) {
    tbb::parallel_invoke(sortFirst, sortSecond);
  } else {
    sortFirst();
    sortSecond();
  }
  planes_[node] = {(first.max[axis] + second.min[axis]) / 2.0F, static_cast<std::uint32_t>(axis)};
  first.add(second);
  return first;
}

TriangleTree::TriangleTree(std::span<const Cluster> clusters) {
  std::vector<std::size_t> firsts{0};
  for (const Cluster& cluster : clusters) firsts.push_back(firsts.back() + cluster.triangles.size());
  const std::size_t count = firsts.back();
  const auto sort = [&] {
    std::vector<Item> items(count);
    forRuns(clusters.size(), kRunTriangles / layout::kMaxClusterTriangles, [&](std::size_t first, std::size_t end) {
      for (auto cluster = static_cast<std::uint32_t>(first); cluster < end; ++cluster) {
        for (std::uint32_t i = 0; i < clusters[cluster].triangles.size(); ++i) {
          items[firsts[cluster] + i] = {centroid(triangleOf(clusters[cluster], i)),
                                        (cluster * layout::kMaxClusterTriangles) + i};
        }
      }
    });
    planes_.resize(std::bit_ceil(divideRoundingUp(count, kLanes)));
    sortInSpace(items, 1, planes_.size() * kLanes);
    places_.resize(count);
    std::ranges::transform(items, places_.begin(), &Item::place);
  };
  const auto makeFacets = [&] { facets_.resize(count); };
  const auto makeRest = [&] {
    packets_.resize(divideRoundingUp(count, kLanes));
    neighbours_.resize(3 * count);
  };
  if (count >= kParallelTriangles) {
    tbb::parallel_invoke(sort, makeFacets, makeRest);
  } else {
    sort();
    makeFacets();
    makeRest();
  }
  forRuns(count, kRunTriangles, [&](std::size_t first, std::size_t) { fillRun(clusters, first); });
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
  const auto boxesOf = [](const Packet& packet) {
    const auto& [a, b, c] = packet;
    return Node{{lesser(a.x, lesser(b.x, c.x)), lesser(a.y, lesser(b.y, c.y)), lesser(a.z, lesser(b.z, c.z))},
                greater(a, greater(b, c))};
  };
  for (std::size_t count = packets_.size(); count > 1; count = levels_.back().size()) {
    std::vector<Node> nodes(divideRoundingUp(count, kLanes));
    forRuns(count, kRunTriangles, [&](std::size_t first, std::size_t end) {
      for (auto child = static_cast<std::uint32_t>(first); child < end; ++child) {
        const Node four = levels_.empty() ? boxesOf(packets_[child]) : levels_.back()[child];
        Box box;
        for (unsigned lane = 0; lane < kLanes; ++lane) box.add(Box{four.min.at(lane), four.max.at(lane)});
        nodes[child / kLanes].min.set(child % kLanes, box.min);
        nodes[child / kLanes].max.set(child % kLanes, box.max);
      }
    });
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

float TriangleTree::furthestCorner(const Triangle& corners, std::uint32_t index) const {
  const auto [a, b, c] = triangle(index);
  const Lanes squares =
      distanceSquared(gather(corners[0], corners[1], corners[2], corners[2]), {spread(a), spread(b), spread(c)});
  return std::sqrt(std::max({squares[0], squares[1], squares[2]}));
}

void TriangleTree::approach(std::span<const glm::vec3> points, float near_enough, std::span<Approach> found) const {
  struct Walker {
    std::uint32_t point;
    std::uint32_t at;
    std::uint32_t before;
  };
  // NOLINTBEGIN(*-member-init): only as many are set as are read
  std::array<std::uint32_t, kBatch> nodes;
  std::array<Walker, kBatch> walkers;
  // NOLINTEND(*-member-init)
  const auto expect = [&](std::size_t triangle) {
    prefetch(&facets_[triangle]);
    prefetch(&neighbours_[3 * triangle]);
  };
  std::size_t count = points.size();
  std::fill_n(nodes.begin(), count, 1);
  for (std::size_t width = 1; width < planes_.size(); width *= 2) {
    for (std::size_t i = 0; i < count; ++i) {
      const Plane plane = planes_[nodes[i]];
      nodes[i] = (2 * nodes[i]) + static_cast<std::uint32_t>(glm::value_ptr(points[i])[plane.axis] > plane.at);
    }
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto first = static_cast<std::uint32_t>((nodes[i] - planes_.size()) * kLanes);
    walkers[i] = {i, first, first};
    found[i].hit = {kFar, first};
    expect(first);
  }

  // Until the end, the distances that are found are squared.
  for (int step = 0; step < kMostSteps && count > 0; ++step) {
    std::size_t kept = 0;
    for (const Walker walker : std::span(walkers).first(count)) {
      const Facet::Sight sight = facets_[walker.at].look(points[walker.point]);
      const std::uint32_t next = neighbours_[(std::size_t{3} * walker.at) + sight.way_out];
      expect(next);
      Approach& own = found[walker.point];
      // By the sign of a difference, or a compiler would branch.
      const std::uint32_t if_nearer = 0U - (std::bit_cast<std::uint32_t>(sight.squared - own.hit.distance) >> 31U);
      own.hit.triangle ^= (walker.at ^ own.hit.triangle) & if_nearer;
      own.hit.distance = std::min(own.hit.distance, sight.squared);
      const auto goes_on = static_cast<unsigned>(next != walker.at);
      // It turns back where the point is over a ridge.
      const unsigned is_below =
          static_cast<unsigned>(sight.is_over) | (static_cast<unsigned>(next == walker.before) & goes_on);
      own.is_below = is_below != 0;
      walkers[kept] = {walker.point, next, walker.at};
      kept += goes_on & ~is_below & static_cast<unsigned>(sight.squared > near_enough * near_enough);
    }
    count = kept;
  }
  for (Approach& each : found.first(points.size())) each.hit.distance = std::sqrt(each.hit.distance);
}

TriangleTree::Approach TriangleTree::walk(const glm::vec3& point, std::uint32_t from, float near_enough) const {
  std::uint32_t before = from;
  for (int step = 1;; ++step) {
    const auto around = std::span(neighbours_).subspan(std::size_t{3} * from).first<3>();
    prefetch(&facets_[around[0]]);
    prefetch(&facets_[around[1]]);
    prefetch(&facets_[around[2]]);
    const Facet::Sight sight = facets_[from].look(point);
    const std::uint32_t next = around[sight.way_out];
    if (sight.squared <= near_enough * near_enough || sight.is_over || next == before || next == from ||
        step == kMostSteps)
      return {{std::sqrt(sight.squared), from}, sight.is_over};
    before = std::exchange(from, next);
  }
}

TriangleTree::Hit TriangleTree::search(const glm::vec3& point, std::uint32_t hint, float near_enough) const {
  const auto visit = [](std::uint32_t, float squared) { return squared; };
  return Search(*this, point, kFar, near_enough, visit).from(hint);
}

// Among long triangles, or sheets that lie close, the nearest centre says less than the point before did.
TriangleTree::Hit TriangleTree::pursue(const glm::vec3& point, const Approach& approach, std::uint32_t hint,
                                       float near_enough, float near_below) const {
  const Approach other = walk(point, hint, near_enough);
  if (other.isWithin(near_enough, near_below)) return other.hit;
  return search(point, (other.hit.distance < approach.hit.distance ? other : approach).hit.triangle, near_enough);
}

// It walks over the surface toward the point first, which is several times as quick as a search, and is usually enough.
TriangleTree::Hit TriangleTree::nearest(const glm::vec3& point, std::uint32_t hint, float near_enough,
                                        float near_below) const {
  const Approach found = walk(point, hint, near_enough);
  return found.isWithin(near_enough, near_below) ? found.hit : search(point, found.hit.triangle, near_enough);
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
