#include "builder/deviation.h"

#include <algorithm>
#include <bitset>

namespace myr::builder {
namespace {

/// A point nearer than this share of the furthest says little that those around it will not say.
constexpr float kForgettable = 0.35F;
/// A triangle carries its worst point on, and any that is over this share of the furthest.
constexpr float kMemorable = 0.5F;
/// Up to this share, the distance to a triangle right below a point will do, though another sheet may be nearer.
constexpr float kRough = 0.7F;
/// A triangle is sampled more finely if its middle is this share of the furthest out, or if it is wide.
constexpr float kSuspect = 0.6F;
constexpr int kMostBisections = 6;
/// A witness is a stray if it is this many times further out than nine tenths of the triangles have any.
constexpr float kStray = 1.5F;
/// Or if it is this share of the furthest.
constexpr float kSureStray = 0.6F;
constexpr std::size_t kTrianglesAStray = 6;

constexpr glm::mat3 kWhole(1.0F);

using Anchors = std::array<Anchor, 3>;

glm::mat3 positionsOf(const Anchors& corners) {
  return {corners[0].position, corners[1].position, corners[2].position};
}

glm::vec3 middleOf(const glm::mat3& corners) { return (corners[0] + corners[1] + corners[2]) * (1.0F / 3.0F); }

/// How closely triangles are sampled.
struct Spacing {
  float wide;      ///< A triangle is wide if it reaches this many times the furthest from its middle,
  float grain;     ///< and this many steps.
  float harmless;  ///< One is left alone if no point of it can be more than this many times the furthest out.
};

Spacing spacingFor(std::span<const Cluster> clusters, Sampling sampling) {
  float area = 0.0F;
  float count = 0.0F;
  for (const Cluster& cluster : clusters) {
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i, ++count) {
      const Triangle corners = triangleOf(cluster, i);
      area += glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    }
  }
  // Most triangles reach about this far from their middles.
  const float edge = std::sqrt(area / count);
  return sampling == Sampling::kSparse ? Spacing{.wide = 6.0F, .grain = 1.5F * edge, .harmless = 1.25F}
                                       : Spacing{.wide = 2.0F, .grain = 0.7F * edge, .harmless = 1.15F};
}

struct Miss {
  SurfacePoint point;
  TriangleTree::Hit hit;
};

/// Finds how far from a surface the furthest of some points and triangles is.
class Probe {
 public:
  /// If `misses` is not null, it gets the points that are not forgettable.
  Probe(const Surface& surface, float known, const Spacing& spacing, std::vector<Miss>* misses)
      : surface_(&surface), misses_(misses), furthest_(known), spacing_(spacing) {}

  [[nodiscard]] float furthest() const { return furthest_; }

  /// The triangle of the surface that the last sample was nearest. The next search starts there.
  [[nodiscard]] std::uint32_t place() const { return hit_.triangle; }
  void moveTo(std::uint32_t place) { hit_.triangle = place; }

  void addPoint(const SurfacePoint& point) { sample(point, positionOf(point), 1.0F); }

  /// A small triangle says little more than its corners do.
  [[nodiscard]] bool isLarge(const Anchors& corners) const {
    const glm::mat3 at = positionsOf(corners);
    const auto isLong = [limit = std::min(spacing_.wide * furthest_, spacing_.grain)](const glm::vec3& edge) {
      return glm::dot(edge, edge) > limit * limit;
    };
    return isLong(at[1] - at[0]) || isLong(at[2] - at[1]) || isLong(at[0] - at[2]);
  }

  void addTriangle(const Anchors& corners) { addPart(corners, kWhole, positionsOf(corners), 0); }

 private:
  /// `part` has the shares of three points of the triangle, and `at` their positions.
  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited
  void addPart(const Anchors& corners, const glm::mat3& part, const glm::mat3& at, int depth) {
    sample({corners, middleOf(part)}, middleOf(at), kSuspect);
    const glm::vec3 edges(squaredDistance(at[0], at[1]), squaredDistance(at[1], at[2]), squaredDistance(at[2], at[0]));
    const float reach = std::sqrt(std::max({edges.x, edges.y, edges.z})) * (2.0F / 3.0F);
    const bool is_suspect =
        hit_.distance > kSuspect * furthest_ || reach > std::max(spacing_.wide * furthest_, spacing_.grain);
    if (!is_suspect || depth == kMostBisections || hit_.distance + reach <= spacing_.harmless * furthest_ ||
        liesAlongHit(at))
      return;
    const int from = Box{glm::vec3(0.0F), edges}.longestAxis();
    const int to = (from + 1) % 3;
    for (const int end : {from, to}) {
      const auto half = [&](glm::mat3 whole) {
        whole[end] = (whole[from] + whole[to]) / 2.0F;
        return whole;
      };
      addPart(corners, half(part), half(at), depth + 1);
    }
  }

  /// Up to `share` of the furthest, a distance need not be exact.
  void sample(const SurfacePoint& point, const glm::vec3& position, float share) {
    const float near_enough = (misses_ != nullptr ? kForgettable : share) * furthest_;
    hit_ = surface_->nearest(position, point, hit_.triangle, near_enough, kRough * furthest_);
    if (misses_ != nullptr && hit_.distance > near_enough) misses_->push_back({point, hit_});
    furthest_ = std::max(furthest_, hit_.distance);
  }

  /// The distance to one triangle is convex, so over another it is greatest at a corner.
  [[nodiscard]] bool liesAlongHit(const glm::mat3& corners) const {
    const Triangle hit = surface_->tree().triangle(hit_.triangle);
    return std::ranges::all_of(std::array{corners[0], corners[1], corners[2]},
                               [&](const glm::vec3& corner) { return distanceTo(corner, hit) <= furthest_; });
  }

  const Surface* surface_;
  std::vector<Miss>* misses_;
  TriangleTree::Hit hit_;
  float furthest_;
  Spacing spacing_;
};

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
  for (const Miss& miss : misses) {
    if (miss.hit.distance > (worst[miss.hit.triangle] == &miss ? kForgettable : kMemorable) * furthest) {
      deviation.witnesses[tree.clusterOf(miss.hit.triangle)].push_back(miss.point);
    }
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

float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known, Sampling sampling) {
  Probe probe(source, known, spacingFor(simplified, sampling), nullptr);
  for (const Cluster& cluster : simplified) {
    std::array<std::bitset<layout::kMaxClusterVertices>, layout::kMaxClusterVertices> sampled{};
    const auto isNew = [&](std::uint8_t a, std::uint8_t b) {
      const bool was = sampled[a][b];
      sampled[a][b] = sampled[b][a] = true;
      return !was;
    };
    // Each sample starts from where one beside it ended, so that its walk is short.
    std::array<std::uint32_t, layout::kMaxClusterVertices> places{};
    for (std::size_t i = 0; i < cluster.triangles.size(); ++i) {
      const Anchors anchors = anchorsOf(cluster, i);
      const glm::u8vec3 corners = cluster.triangles[i];
      for (int corner = 0; corner < 3; ++corner) {
        if (sampled[corners[corner]][corners[corner]]) probe.moveTo(places[corners[corner]]);
      }
      probe.addTriangle(anchors);
      const std::uint32_t middle = probe.place();
      for (int corner = 0; corner < 3; ++corner) {
        const int next = (corner + 1) % 3;
        if (isNew(corners[corner], corners[next])) {
          probe.moveTo(middle);
          probe.addPoint({anchors, (kWhole[corner] + kWhole[next]) / 2.0F});
        }
        if (isNew(corners[corner], corners[corner])) {
          probe.addPoint({anchors, kWhole[corner]});
          places[corners[corner]] = probe.place();
        }
      }
    }
  }
  return probe.furthest();
}

float measureToSource(const Triangle& triangle, std::uint32_t deformation, const Surface& source, float known,
                      float grain, std::uint32_t& hint) {
  Probe probe(source, known, {.wide = 2.0F, .grain = grain, .harmless = 1.15F}, nullptr);
  const Anchors anchors{{{triangle[0], deformation}, {triangle[1], deformation}, {triangle[2], deformation}}};
  probe.moveTo(hint);
  for (int corner = 0; corner < 3 && probe.furthest() <= known; ++corner)
    probe.addPoint({anchors, (kWhole[corner] + kWhole[(corner + 1) % 3]) / 2.0F});
  if (probe.furthest() <= known) probe.addTriangle(anchors);
  hint = probe.place();
  return probe.furthest();
}

Deviation measureFromSource(std::span<const Cluster> simplified, const Patch& before, const Witnesses& witnesses,
                            const DriftGauge& drift, float known, Sampling sampling) {
  const Surface surface(simplified, drift);
  std::vector<Miss> misses;
  misses.reserve(before.vertices.size());
  Probe probe(surface, known, spacingFor(simplified, sampling), &misses);
  const auto anchorAt = [&](std::size_t i) {
    return Anchor{before.vertices[i].position, before.vertices[i].deformation};
  };
  std::vector<std::uint32_t> places(before.vertices.size(), kNone);
  for (std::size_t i = 0; i < before.indices.size(); i += 3) {
    const auto corners = std::span(before.indices).subspan(i, 3);
    for (const std::uint32_t vertex : corners) {
      if (places[vertex] != kNone) continue;
      const std::uint32_t beside = std::min({places[corners[0]], places[corners[1]], places[corners[2]]});
      if (beside != kNone) probe.moveTo(beside);
      probe.addPoint({{anchorAt(vertex), anchorAt(vertex), anchorAt(vertex)}, kWhole[0]});
      places[vertex] = probe.place();
    }
  }
  for (const SurfacePoint& witness : witnesses) probe.addPoint(witness);
  for (std::size_t i = 0; i < before.indices.size(); i += 3) {
    probe.moveTo(places[before.indices[i]]);
    const Anchors corners{anchorAt(before.indices[i]), anchorAt(before.indices[i + 1]),
                          anchorAt(before.indices[i + 2])};
    if (probe.isLarge(corners)) probe.addTriangle(corners);
  }
  return sumUp(std::move(misses), probe.furthest(), surface.tree(), simplified.size());
}

}  // namespace myr::builder
