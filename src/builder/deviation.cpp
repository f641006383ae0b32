#include "builder/deviation.h"

#include <algorithm>
#include <bitset>
#include <utility>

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

/// The shares of its corners that a triangle's own have.
constexpr Triangle kWhole{{{1.0F, 0.0F, 0.0F}, {0.0F, 1.0F, 0.0F}, {0.0F, 0.0F, 1.0F}}};

using Anchors = std::array<Anchor, 3>;

Triangle positionsOf(const Anchors& corners) { return {corners[0].position, corners[1].position, corners[2].position}; }

Anchor anchorOfVertex(const Vertex& vertex) { return {vertex.position, vertex.deformation}; }

glm::vec3 middleOf(const Triangle& corners) { return (corners[0] + corners[1] + corners[2]) * (1.0F / 3.0F); }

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

/// Finds how far from a surface the furthest of some points and triangles is. It saves them up, and measures a batch at
/// a time.
class Probe {
 public:
  /// If `misses` is not null, it gets the points that are not forgettable. Nothing more is measured once a distance is
  /// over `limit`.
  // NOLINTNEXTLINE(*-member-init): a batch is set as it fills
  Probe(const Surface& surface, float known, const Spacing& spacing, std::vector<Miss>* misses,
        float limit = std::numeric_limits<float>::infinity())
      : surface_(&surface), misses_(misses), furthest_(known), limit_(limit), spacing_(spacing) {
    parts_.reserve(kBatch / 8);
  }

  /// Measures what is saved up, and returns the furthest distance so far.
  float furthest() {
    measurePoints();
    while (!parts_.empty()) measureParts();
    return furthest_;
  }

  /// The triangle of the surface that the last sample was nearest.
  [[nodiscard]] std::uint32_t place() const { return place_; }
  void moveTo(std::uint32_t place) { place_ = place; }

  void addPoint(const Anchors& corners, const glm::vec3& shares, const glm::vec3& position) {
    points_[point_count_] = {corners, shares};
    positions_[point_count_] = position;
    if (++point_count_ == kBatch) measurePoints();
  }
  void addCorner(const Anchor& corner) { addPoint({corner, corner, corner}, kWhole[0], corner.position); }
  /// The middle of the edge from a corner to the next.
  void addEdge(const Anchors& corners, std::size_t from) {
    const std::size_t to = nextCorner(from);
    addPoint(corners, (kWhole[from] + kWhole[to]) / 2.0F, (corners[from].position + corners[to].position) / 2.0F);
  }

  /// A small triangle says little more than its corners do.
  [[nodiscard]] bool isLarge(const Triangle& at) const {
    const float limit = std::min(spacing_.wide * furthest_, spacing_.grain);
    return std::max({squaredDistance(at[0], at[1]), squaredDistance(at[1], at[2]), squaredDistance(at[2], at[0])}) >
           limit * limit;
  }

  void addTriangle(const Anchors& corners) {
    parts_.emplace_back(corners);
    while (parts_.size() >= kBatch) measureParts();
  }

 private:
  static constexpr std::size_t kBatch = TriangleTree::kBatch;

  /// Of a triangle.
  struct Part {
    explicit Part(const Anchors& whole) : corners(whole), at(positionsOf(whole)) {}

    Anchors corners;
    Triangle shares = kWhole;  ///< Of each of its own corners.
    Triangle at;
    int depth = 0;
  };

  void measurePoints() {
    const std::size_t count = std::exchange(point_count_, 0);
    if (count == 0 || furthest_ > limit_) return;
    surface_->tree().approach(std::span(positions_).first(count), nearEnough(1.0F), found_);
    for (std::size_t i = 0; i < count && furthest_ <= limit_; ++i)
      settle(positions_[i], found_[i], 1.0F, [&] { return points_[i]; });
  }

  /// Takes the last batch, and adds the halves of those that need a closer look.
  void measureParts() {
    const std::size_t count = std::min(parts_.size(), kBatch);
    const std::size_t first = parts_.size() - count;
    std::array<glm::vec3, kBatch> middles;  // NOLINT(*-member-init): only as many are set as are read
    for (std::size_t i = 0; i < count; ++i) middles[i] = middleOf(parts_[first + i].at);
    if (furthest_ <= limit_) surface_->tree().approach(std::span(middles).first(count), nearEnough(kSuspect), found_);
    std::size_t kept = first;
    for (std::size_t i = 0; i < count && furthest_ <= limit_; ++i) {
      const Part& part = parts_[first + i];
      const TriangleTree::Hit hit =
          settle(middles[i], found_[i], kSuspect, [&] { return SurfacePoint{part.corners, middleOf(part.shares)}; });
      if (needsHalving(part, hit)) parts_[kept++] = part;
    }
    parts_.erase(parts_.begin() + static_cast<std::ptrdiff_t>(kept), parts_.end());
    for (std::size_t i = first; i < kept; ++i) parts_.push_back(cutInHalf(parts_[i]));
  }

  /// Up to `share` of the furthest, a distance need not be exact.
  [[nodiscard]] float nearEnough(float share) const { return (misses_ != nullptr ? kForgettable : share) * furthest_; }

  /// `point_of` gives the sample in full.
  TriangleTree::Hit settle(const glm::vec3& position, const TriangleTree::Approach& approach, float share,
                           const auto& point_of) {
    const float near_enough = nearEnough(share);
    TriangleTree::Hit hit = approach.hit;
    if (surface_->deforms()) {
      hit = surface_->nearestInAnyPose(position, point_of(), hit.triangle, near_enough);
    } else if (!approach.isWithin(near_enough, kRough * furthest_)) {
      hit = surface_->tree().pursue(position, approach, place_, near_enough, kRough * furthest_);
    }
    if (misses_ != nullptr && hit.distance > near_enough) misses_->push_back({point_of(), hit});
    furthest_ = std::max(furthest_, hit.distance);
    place_ = hit.triangle;
    return hit;
  }

  static glm::vec3 squaredEdgesOf(const Triangle& at) {
    return {squaredDistance(at[0], at[1]), squaredDistance(at[1], at[2]), squaredDistance(at[2], at[0])};
  }

  /// `hit` is that of its middle.
  [[nodiscard]] bool needsHalving(const Part& part, const TriangleTree::Hit& hit) const {
    const glm::vec3 edges = squaredEdgesOf(part.at);
    const float reach = std::sqrt(std::max({edges.x, edges.y, edges.z})) * (2.0F / 3.0F);
    const bool is_suspect =
        hit.distance > kSuspect * furthest_ || reach > std::max(spacing_.wide * furthest_, spacing_.grain);
    return is_suspect && part.depth < kMostBisections && hit.distance + reach > spacing_.harmless * furthest_ &&
           !liesAlong(part.at, hit.triangle);
  }

  /// Across its longest edge. It becomes one half, and the other is returned.
  static Part cutInHalf(Part& part) {
    const glm::vec3 edges = squaredEdgesOf(part.at);
    const auto first = static_cast<std::size_t>(edges.y > edges.x);
    const std::size_t from = edges.z > std::max(edges.x, edges.y) ? 2 : first;
    const std::size_t to = nextCorner(from);
    ++part.depth;
    Part other = part;
    part.shares[from] = other.shares[to] = (part.shares[from] + part.shares[to]) / 2.0F;
    part.at[from] = other.at[to] = (part.at[from] + part.at[to]) / 2.0F;
    return other;
  }

  /// The distance to one triangle is convex, so over another it is greatest at a corner.
  [[nodiscard]] bool liesAlong(const Triangle& corners, std::uint32_t triangle) const {
    return surface_->tree().furthestCorner(corners, triangle) <= furthest_;
  }

  const Surface* surface_;
  std::vector<Miss>* misses_;
  float furthest_;
  float limit_;
  Spacing spacing_;
  std::uint32_t place_ = 0;
  std::size_t point_count_ = 0;
  std::array<SurfacePoint, kBatch> points_;
  std::array<glm::vec3, kBatch> positions_;
  std::array<TriangleTree::Approach, kBatch> found_;
  std::vector<Part> parts_;
};

/// For the few triangles of one step, which must all be within `known`.
Probe strictProbe(const Surface& source, float known, float grain) {
  return {source, known, {.wide = 2.0F, .grain = grain, .harmless = 1.15F}, nullptr, known};
}

/// One of each crowd, since mending that mends those around it.
std::vector<glm::vec3> findStrays(std::span<const Miss> misses, float least, std::size_t most) {
  std::vector<std::pair<float, std::uint32_t>> order;
  for (std::uint32_t i = 0; i < misses.size(); ++i) {
    if (misses[i].hit.distance > least) order.emplace_back(-misses[i].hit.distance, i);
  }
  std::ranges::sort(order);
  std::vector<glm::vec3> strays;
  std::vector<Lanes3> fours;  // the same; spare lanes repeat one
  for (const auto& [negated, index] : order) {
    const SurfacePoint& point = misses[index].point;
    const glm::vec3 position = pointAt(positionsOf(point.corners), point.shares);
    Lanes nearest = spread(std::numeric_limits<float>::max());
    for (const Lanes3& four : fours) nearest = lesser(nearest, dot(four - spread(position), four - spread(position)));
    if (std::min({nearest[0], nearest[1], nearest[2], nearest[3]}) < negated * negated) continue;
    if (strays.size() % kLanes == 0) fours.push_back(spread(position));
    fours.back().set(strays.size() % kLanes, position);
    strays.push_back(position);
    if (strays.size() > most) break;
  }
  return strays;
}

Deviation sumUp(std::span<const Miss> misses, float furthest, const TriangleTree& tree, std::size_t cluster_count) {
  Deviation deviation{.distance = furthest, .witnesses = std::vector<Witnesses>(cluster_count)};
  std::vector<float> distances(tree.size());
  std::vector<const Miss*> worst(tree.size());
  std::vector<const Miss*> carried;
  carried.reserve(misses.size());
  for (const Miss& miss : misses) {
    carried.push_back(&miss);
    if (miss.hit.distance <= distances[miss.hit.triangle]) continue;
    distances[miss.hit.triangle] = miss.hit.distance;
    worst[miss.hit.triangle] = &miss;
  }
  std::erase_if(carried, [&](const Miss* miss) {
    return miss->hit.distance <= (worst[miss->hit.triangle] == miss ? kForgettable : kMemorable) * furthest;
  });
  std::vector<std::size_t> counts(cluster_count);
  for (const Miss* miss : carried) ++counts[tree.clusterOf(miss->hit.triangle)];
  for (std::size_t i = 0; i < cluster_count; ++i) deviation.witnesses[i].reserve(counts[i]);
  for (const Miss* miss : carried) deviation.witnesses[tree.clusterOf(miss->hit.triangle)].push_back(miss->point);
  const auto typical = distances.begin() + (std::ssize(distances) * 9 / 10);
  std::ranges::nth_element(distances, typical);
  const auto far = std::ranges::count_if(distances, [&](float distance) { return 2.0F * distance >= furthest; });
  deviation.crowd = static_cast<float>(far) / static_cast<float>(distances.size());
  deviation.strays = findStrays(misses, std::clamp(kStray * *typical, kForgettable * furthest, kSureStray * furthest),
                                tree.size() / kTrianglesAStray);
  return deviation;
}

}  // namespace

float measureToSource(std::span<const Cluster> simplified, const Surface& source, float known, Sampling sampling) {
  Probe probe(source, known, spacingFor(simplified, sampling), nullptr);
  std::vector<Anchor> own;
  for (const Cluster& cluster : simplified) {
    std::array<std::bitset<layout::kMaxClusterVertices>, layout::kMaxClusterVertices> sampled{};
    const auto isNew = [&](std::uint8_t a, std::uint8_t b) {
      const bool was = sampled[a][b];
      sampled[a][b] = sampled[b][a] = true;
      return !was;
    };
    own.resize(cluster.vertices.size());
    std::ranges::transform(cluster.vertices, own.begin(), anchorOfVertex);
    for (const Anchor& anchor : own) probe.addCorner(anchor);
    for (const glm::u8vec3 corners : cluster.triangles) {
      const Anchors anchors{own[corners.x], own[corners.y], own[corners.z]};
      if (isNew(corners.x, corners.y)) probe.addEdge(anchors, 0);
      if (isNew(corners.y, corners.z)) probe.addEdge(anchors, 1);
      if (isNew(corners.z, corners.x)) probe.addEdge(anchors, 2);
      probe.addTriangle(anchors);
    }
  }
  return probe.furthest();
}

float measureToSource(const Triangle& triangle, std::uint32_t deformation, const Surface& source, float known,
                      float grain, std::uint32_t& hint) {
  Probe probe = strictProbe(source, known, grain);
  const Anchors anchors{{{triangle[0], deformation}, {triangle[1], deformation}, {triangle[2], deformation}}};
  probe.moveTo(hint);
  for (std::size_t corner = 0; corner < 3; ++corner) probe.addEdge(anchors, corner);
  probe.addTriangle(anchors);
  const float furthest = probe.furthest();
  hint = probe.place();
  return furthest;
}

float measureFanToSource(std::span<const Anchors> fan, const Surface& source, float known, float grain,
                         std::uint32_t& hint) {
  Probe probe = strictProbe(source, known, grain);
  probe.moveTo(hint);
  for (const Anchors& corners : fan) {
    probe.addEdge(corners, 0);
    if (std::ranges::none_of(fan, [&](const Anchors& next) { return next[1].position == corners[2].position; }))
      probe.addEdge(corners, 2);
    probe.addTriangle(corners);
  }
  const float furthest = probe.furthest();
  hint = probe.place();
  return furthest;
}

Deviation measureFromSource(std::span<const Cluster> simplified, const Patch& before, const Witnesses& witnesses,
                            const DriftGauge& drift, float known, Sampling sampling) {
  const Surface surface(simplified, drift);
  std::vector<Miss> misses;
  misses.reserve(before.vertices.size());
  Probe probe(surface, known, spacingFor(simplified, sampling), &misses);
  std::vector<Anchor> anchors(before.vertices.size());
  std::ranges::transform(before.vertices, anchors.begin(), anchorOfVertex);
  for (const Anchor& anchor : anchors) probe.addCorner(anchor);
  for (const SurfacePoint& each : witnesses)
    probe.addPoint(each.corners, each.shares, pointAt(positionsOf(each.corners), each.shares));
  probe.furthest();
  for (std::size_t i = 0; i < before.indices.size(); i += 3) {
    if (!probe.isLarge(before.triangle(i / 3))) continue;
    probe.addTriangle({anchors[before.indices[i]], anchors[before.indices[i + 1]], anchors[before.indices[i + 2]]});
  }
  const float furthest = probe.furthest();
  return sumUp(misses, furthest, surface.tree(), simplified.size());
}

}  // namespace myr::builder
