#include "builder/deviation.h"

#include <algorithm>
#include <bitset>

namespace myr::builder {
namespace {

/// A point nearer than this share of the furthest says little that those around it will not say.
constexpr float kForgettable = 0.35F;
/// A triangle is sampled more finely if its middle is this share of the furthest out, or it is this many times wider.
constexpr float kSuspect = 0.6F;
constexpr float kWide = 6.0F;
/// It is not if no point of it can be more than this many times further.
constexpr float kHarmless = 1.25F;
constexpr int kMostBisections = 6;
/// A witness is a stray if it is this many times further out than nine tenths of the triangles have any.
constexpr float kStray = 1.5F;
/// Or if it is this share of the furthest.
constexpr float kSureStray = 0.6F;
constexpr std::size_t kTrianglesAStray = 6;

constexpr glm::vec3 kThirds(1.0F / 3.0F);
constexpr glm::mat3 kWhole(1.0F);

using Anchors = std::array<Anchor, 3>;

glm::mat3 positionsOf(const Anchors& corners) {
  return {corners[0].position, corners[1].position, corners[2].position};
}
glm::vec3 positionOf(const SurfacePoint& point) { return positionsOf(point.corners) * point.shares; }

struct Miss {
  SurfacePoint point;
  TriangleTree::Hit hit;
};

/// Finds how far from a surface the furthest of some points and triangles is.
class Probe {
 public:
  /// Triangles no wider than `grain` are sampled once, unless they are suspect. If `misses` is not null, it gets the
  /// points that are not forgettable.
  Probe(const Surface& surface, float known, float grain, std::vector<Miss>* misses)
      : surface_(&surface), misses_(misses), furthest_(known), grain_(grain) {}

  [[nodiscard]] float furthest() const { return furthest_; }

  void addPoint(const SurfacePoint& point) { sample(point, 1.0F); }

  /// For one whose corners have been added: a small one says little more than they did.
  void addIfLarge(const Anchors& corners) {
    const glm::mat3 at = positionsOf(corners);
    const auto isLong = [limit = std::min(kWide * furthest_, grain_)](const glm::vec3& edge) {
      return glm::dot(edge, edge) > limit * limit;
    };
    if (isLong(at[1] - at[0]) || isLong(at[2] - at[1]) || isLong(at[0] - at[2])) addTriangle(corners);
  }

  /// `part` has the shares of three points of it.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited
  void addTriangle(const Anchors& corners, const glm::mat3& part = kWhole, int depth = 0) {
    sample({corners, part * kThirds}, kSuspect);
    const glm::mat3 at = positionsOf(corners) * part;
    const glm::vec3 edges(glm::distance(at[0], at[1]), glm::distance(at[1], at[2]), glm::distance(at[2], at[0]));
    const int longest = BasicBox<float>{glm::vec3(0.0F), edges}.longestAxis();
    const float reach = edges[longest] * (2.0F / 3.0F);
    const bool is_suspect = hit_.distance > kSuspect * furthest_ || reach > std::max(kWide * furthest_, grain_);
    if (!is_suspect || depth == kMostBisections || hit_.distance + reach <= kHarmless * furthest_ || liesAlongHit(at))
      return;
    for (const int end : {longest, (longest + 1) % 3}) {
      glm::mat3 half = part;
      half[end] = (part[longest] + part[(longest + 1) % 3]) / 2.0F;
      addTriangle(corners, half, depth + 1);
    }
  }

 private:
  /// Up to `share` of the furthest, a distance need not be exact.
  void sample(const SurfacePoint& point, float share) {
    const float near_enough = (misses_ != nullptr ? kForgettable : share) * furthest_;
    hit_ = surface_->nearest(positionOf(point), point, hit_.triangle, near_enough);
    if (misses_ != nullptr && hit_.distance > near_enough) misses_->push_back({point, hit_});
    furthest_ = std::max(furthest_, hit_.distance);
  }

  /// The distance to one triangle is convex, so over another it is greatest at a corner.
  [[nodiscard]] bool liesAlongHit(const glm::mat3& corners) const {
    const Triangle hit = surface_->tree().triangle(hit_.triangle);
    return std::ranges::all_of(std::array{corners[0], corners[1], corners[2]}, [&](const glm::vec3& corner) {
      return glm::distance(corner, glm::mat3(hit[0], hit[1], hit[2]) * nearestShares(corner, hit)) <= furthest_;
    });
  }

  const Surface* surface_;
  std::vector<Miss>* misses_;
  TriangleTree::Hit hit_;
  float furthest_;
  float grain_;
};

/// A little more than most of them reach from their middles.
float grainOf(std::span<const Cluster> clusters) {
  constexpr float kEdges = 1.5F;
  float area = 0.0F;
  float count = 0.0F;
  for (const Cluster& cluster : clusters) {
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i, ++count) {
      const Triangle corners = triangleOf(cluster, i);
      area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
  }
  return kEdges * std::sqrt(area / count);
}

/// One of each crowd, since mending that mends those around it.
std::vector<glm::vec3> findStrays(std::vector<Miss> misses, float least, std::size_t most) {
  std::erase_if(misses, [&](const Miss& each) { return each.hit.distance <= least; });
  std::ranges::stable_sort(misses, std::greater{}, [](const Miss& each) { return each.hit.distance; });
  std::vector<glm::vec3> strays;
  for (const Miss& miss : misses) {
    const glm::vec3 position = positionOf(miss.point);
    const auto isNear = [&](const glm::vec3& other) { return glm::distance(position, other) < miss.hit.distance; };
    if (std::ranges::none_of(strays, isNear)) strays.push_back(position);
    if (strays.size() > most) break;
  }
  return strays;
}

Deviation sumUp(std::vector<Miss> misses, float furthest, const TriangleTree& tree, std::size_t cluster_count) {
  Deviation deviation{.distance = furthest, .witnesses = std::vector<Witnesses>(cluster_count)};
  std::vector<float> distances(tree.size());
  std::vector<const Miss*> worst(tree.size());
  for (const Miss& miss : misses) {
    if (miss.hit.distance <= distances[miss.hit.triangle]) continue;
    distances[miss.hit.triangle] = miss.hit.distance;
    worst[miss.hit.triangle] = &miss;
  }
  for (std::uint32_t i = 0; i < tree.size(); ++i) {
    if (distances[i] > kForgettable * furthest) deviation.witnesses[tree.clusterOf(i)].push_back(worst[i]->point);
  }
  const auto typical = distances.begin() + (std::ssize(distances) * 9 / 10);
  std::ranges::nth_element(distances, typical);
  const auto far = std::ranges::count_if(distances, [&](float distance) { return 2.0F * distance >= furthest; });
  deviation.crowd = static_cast<float>(far) / static_cast<float>(distances.size());
  deviation.strays =
      findStrays(std::move(misses), std::clamp(kStray * *typical, kForgettable * furthest, kSureStray * furthest),
                 tree.size() / kTrianglesAStray);
  return deviation;
}

}  // namespace

float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known) {
  Probe probe(source, known, grainOf(simplified), nullptr);
  for (const Cluster& cluster : simplified) {
    // Each vertex and edge is sampled with the first triangle that has it, so that one sample lies near the last.
    std::array<std::bitset<layout::kMaxClusterVertices>, layout::kMaxClusterVertices> sampled{};
    const auto isNew = [&](std::uint8_t a, std::uint8_t b) {
      const bool was = sampled[a][b];
      sampled[a][b] = sampled[b][a] = true;
      return !was;
    };
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      const Anchors anchors = anchorsOf(cluster, i);
      const glm::u8vec3 corners = cluster.triangles[i];
      for (int corner = 0; corner < 3; ++corner) {
        const int next = (corner + 1) % 3;
        if (isNew(corners[corner], corners[corner])) probe.addPoint({anchors, kWhole[corner]});
        if (isNew(corners[corner], corners[next])) probe.addPoint({anchors, (kWhole[corner] + kWhole[next]) / 2.0F});
      }
      probe.addTriangle(anchors);
    }
  }
  return probe.furthest();
}

Deviation measureFromSource(std::span<const Cluster> simplified, const Patch& before, const Witnesses& witnesses,
                            const DriftGauge& drift, float known) {
  const Surface surface(simplified, drift);
  std::vector<Miss> misses;
  Probe probe(surface, known, grainOf(simplified), &misses);
  const auto anchorAt = [&](std::size_t i) {
    return Anchor{before.vertices[i].position, before.vertices[i].deformation};
  };
  for (std::size_t i = 0; i < before.vertices.size(); ++i)
    probe.addPoint({{anchorAt(i), anchorAt(i), anchorAt(i)}, kWhole[0]});
  for (const SurfacePoint& witness : witnesses) probe.addPoint(witness);
  for (std::size_t i = 0; i < before.indices.size(); i += 3) {
    probe.addIfLarge({anchorAt(before.indices[i]), anchorAt(before.indices[i + 1]), anchorAt(before.indices[i + 2])});
  }
  return sumUp(std::move(misses), probe.furthest(), surface.tree(), simplified.size());
}

}  // namespace myr::builder
