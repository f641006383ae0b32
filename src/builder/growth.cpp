// Clusters are laid one after another, outward from one end of the surface. Each starts in the deepest notch between
// those before it, and grows across edges, by the triangle that is nearest its middle.
//
// meshoptimizer's clusters are as good, but it looks at every triangle around a cluster's vertices at each step, and
// takes four times as long. This looks only at the rim.
#include "builder/growth.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <queue>
#include <utility>

#include "core/lanes.h"
#include "layout/geometry.h"

namespace myr::builder {
namespace {

constexpr std::size_t kFull = layout::kMaxClusterTriangles;
/// A cluster may end this early rather than jump to a distant piece of surface.
constexpr std::size_t kFullEnough = kFull / 2;
/// Most clusters jump once or never. Each time that one runs out of places to jump to, it lists twice as many.
constexpr std::size_t kFewJumps = 16;
/// A cluster ends early rather than cut a piece of no more triangles, such as a brick, which is simplified as a whole.
constexpr std::size_t kSmallPiece = 16;
constexpr float kOutOfReach = std::numeric_limits<float>::infinity();

/// The triangles that a cluster could take next.
class Rim {
 public:
  [[nodiscard]] std::span<const std::uint32_t> triangles() const { return std::span(triangles_).first(size_); }

  void add(std::uint32_t triangle, const glm::vec3& center) { set(size_++, triangle, center); }

  /// There must be one.
  std::uint32_t takeNearest(const glm::vec3& point) {
    const Lanes3 from = spread(point);
    Lanes least = spread(kOutOfReach);
    Lanes places{0.0F, 1.0F, 2.0F, 3.0F};
    Lanes nearest = spread(0.0F);
    for (std::size_t i = 0; i * kLanes < size_; ++i, places += spread(kLanes)) {
      const Lanes3 offset = centers_[i] - from;
      const Lanes score = whereLess(places, spread(static_cast<float>(size_)), dot(offset, offset), least);
      nearest = whereLess(score, least, places, nearest);
      least = lesser(score, least);
    }
    const auto place = static_cast<unsigned>(nearest[leastLane(least)]);
    const std::uint32_t triangle = triangles_[place];
    --size_;
    set(place, triangles_[size_], centers_[size_ / kLanes].at(size_ % kLanes));
    return triangle;
  }

  void clear() { size_ = 0; }

 private:
  static constexpr std::size_t kCapacity = 3 * kFull;

  void set(unsigned place, std::uint32_t triangle, const glm::vec3& center) {
    triangles_[place] = triangle;
    centers_[place / kLanes].set(place % kLanes, center);
  }

  std::array<Lanes3, kCapacity / kLanes> centers_{};
  std::array<std::uint32_t, kCapacity> triangles_{};
  unsigned size_ = 0;
};

class Grower {
 public:
  Grower(std::span<const Triangle> triangles, std::span<const std::uint8_t> extras)
      : extras_(extras),
        neighbours_(findNeighbours(triangles)),
        centers_(triangles.size()),
        taken_(triangles.size()),
        left_(triangles.size()) {
    std::ranges::transform(triangles, centers_.begin(), centroid);
    std::iota(left_.begin(), left_.end(), 0);
    float area = 0.0F;
    for (const Triangle& each : triangles) area += glm::length(glm::cross(each[1] - each[0], each[2] - each[0])) / 2.0F;
    full_area_ = area / static_cast<float>(triangles.size()) * kFull;
    origin_ = std::ranges::max(centers_, {}, [&](const glm::vec3& each) { return squaredDistance(each, centers_[0]); });
  }

  /// Empty once all are taken.
  std::vector<std::uint32_t> growCluster() {
    members_.clear();
    nearby_.clear();
    listings_ = 0;
    sum_ = glm::vec3(0.0F);
    std::size_t load = 0;
    for (std::uint32_t next = chooseSeed(); next != kNoTriangle; next = chooseNext()) {
      load += 1U + (extras_.empty() ? 0U : extras_[next]);
      if (load > kFull) {
        addSeed(next);
        break;
      }
      take(next);
    }
    for (const std::uint32_t triangle : rim_.triangles()) addSeed(triangle);
    for (const std::uint32_t triangle : notches_) addSeed(triangle);
    rim_.clear();
    notches_.clear();
    return members_;
  }

 private:
  static constexpr std::uint32_t kNoTriangle = 0xFFFFFFFF;
  /// A squared distance, and a triangle.
  using Ranked = std::pair<float, std::uint32_t>;

  [[nodiscard]] bool isTaken(std::uint32_t triangle) const { return taken_[triangle] != 0; }
  [[nodiscard]] std::span<const std::uint32_t, 3> neighboursOf(std::size_t triangle) const {
    return std::span(neighbours_).subspan(3 * triangle).first<3>();
  }
  [[nodiscard]] glm::vec3 middle() const { return sum_ / static_cast<float>(members_.size()); }

  void addSeed(std::uint32_t triangle) {
    if (!isTaken(triangle)) seeds_.emplace(squaredDistance(centers_[triangle], origin_), triangle);
  }

  std::uint32_t chooseSeed() {
    while (!seeds_.empty() && isTaken(seeds_.top().second)) seeds_.pop();
    if (!seeds_.empty()) return seeds_.top().second;
    listNearby(origin_, 1);
    return nearby_.empty() ? kNoTriangle : nearby_.front().second;
  }

  std::uint32_t chooseNext() {
    if (members_.size() == kFull) return kNoTriangle;
    while (!notches_.empty()) {
      const std::uint32_t triangle = notches_.back();
      notches_.pop_back();
      if (!isTaken(triangle)) return triangle;
    }
    while (!rim_.triangles().empty()) {
      if (const std::uint32_t triangle = rim_.takeNearest(middle()); !isTaken(triangle)) return triangle;
    }
    return chooseJump();
  }

  /// To another piece of the surface.
  std::uint32_t chooseJump() {
    std::erase_if(nearby_, [&](const Ranked& each) { return isTaken(each.second); });
    if (nearby_.empty()) listNearby(middle(), std::min(kFull - members_.size(), kFewJumps << listings_++));
    if (nearby_.empty()) return kNoTriangle;
    for (Ranked& each : nearby_) each.first = squaredDistance(centers_[each.second], middle());
    const auto [squared, triangle] = std::ranges::min(nearby_);
    if (members_.size() < kFullEnough) return triangle;
    return squared <= full_area_ && !wouldCutSmallPiece(triangle) ? triangle : kNoTriangle;
  }

  [[nodiscard]] bool wouldCutSmallPiece(std::uint32_t triangle) const {
    if (members_.size() + kSmallPiece <= kFull) return false;
    std::vector<std::uint32_t> piece{triangle};
    for (std::size_t i = 0; i < piece.size() && piece.size() <= kSmallPiece; ++i) {
      for (const std::uint32_t next : neighboursOf(piece[i])) {
        if (std::ranges::find(piece, next) == piece.end()) piece.push_back(next);
      }
    }
    return piece.size() <= kSmallPiece && members_.size() + piece.size() > kFull;
  }

  /// Up to `count` that are not taken, as a heap.
  void listNearby(const glm::vec3& point, std::size_t count) {
    std::erase_if(left_, [&](std::uint32_t triangle) { return isTaken(triangle); });
    for (const std::uint32_t triangle : left_) {
      const float squared = squaredDistance(centers_[triangle], point);
      if (nearby_.size() == count) {
        if (squared >= nearby_.front().first) continue;
        std::ranges::pop_heap(nearby_);
        nearby_.pop_back();
      }
      nearby_.emplace_back(squared, triangle);
      std::ranges::push_heap(nearby_);
    }
  }

  void take(std::uint32_t triangle) {
    taken_[triangle] = 1;
    members_.push_back(triangle);
    sum_ += centers_[triangle];
    for (const std::uint32_t next : neighboursOf(triangle)) {
      if (isTaken(next)) continue;
      int closed = 0;
      for (const std::uint32_t other : neighboursOf(next)) closed += other == next ? 1 : taken_[other];
      if (closed >= 2) {
        notches_.push_back(next);
      } else {
        rim_.add(next, centers_[next]);
      }
    }
  }

  std::span<const std::uint8_t> extras_;
  std::vector<std::uint32_t> neighbours_;
  std::vector<glm::vec3> centers_;
  std::vector<std::uint8_t> taken_;
  std::vector<std::uint32_t> left_;  ///< Includes all that are not taken.
  float full_area_ = 0.0F;           ///< Of a typical cluster.
  glm::vec3 origin_{0.0F};
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>>
      seeds_;  ///< Beside earlier clusters, by distance from the origin.

  // Of the cluster that is growing.
  std::vector<std::uint32_t> members_;
  glm::vec3 sum_{0.0F};
  Rim rim_;
  std::vector<std::uint32_t>
      notches_;                 ///< Beside it, with no more than one side free. They lengthen no border, so go first.
  std::vector<Ranked> nearby_;  ///< Where it may jump.
  std::uint32_t listings_ = 0;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> growClusters(std::span<const Triangle> triangles,
                                                     std::span<const std::uint8_t> extras) {
  Grower grower(triangles, extras);
  std::vector<std::vector<std::uint32_t>> clusters;
  for (auto members = grower.growCluster(); !members.empty(); members = grower.growCluster()) {
    clusters.push_back(std::move(members));
  }
  return clusters;
}

}  // namespace myr::builder
