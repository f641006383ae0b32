// Ear clipping: Meisters, "Polygons Have Ears" (1975). A cut sends its two neighbours to the back of the queue, so each
// round halves a run of corners, and few triangles are long.
#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "core/median_split.h"
#include "import/outline.h"

namespace myr::import {
namespace {

/// Of a box or a point against an ear. Only long ears among scattered dents need more.
constexpr std::int64_t kTestsPerCorner = 256;
constexpr std::int64_t kSpareTests = 1 << 16;
constexpr std::size_t kLeafDents = 8;

using Ear = std::array<glm::dvec2, 3>;

/// The corners that do not turn left, in a k-d tree. If any corner lies in a triangle of the outline, one of these
/// does.
class Dents {
 public:
  explicit Dents(const Outline& outline) : tests_left_(kSpareTests + (kTestsPerCorner * std::ssize(outline.points))) {
    const auto count = static_cast<std::uint32_t>(outline.points.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      if (outline.turn({(i + count - 1) % count, i, (i + 1) % count}) <= 0.0) dents_.push_back(outline.points[i]);
    }
    if (!dents_.empty()) split(1, dents_);
  }

  [[nodiscard]] bool isSpent() const { return tests_left_ < 0; }
  bool anyIn(const Ear& ear) { return !dents_.empty() && anyIn(ear, 1, dents_); }

 private:
  struct Bounds {
    glm::dvec2 min;
    glm::dvec2 max;
  };

  // NOLINTNEXTLINE(misc-no-recursion): each call halves its input
  void split(std::size_t node, std::span<glm::dvec2> dents) {
    Bounds bounds{dents.front(), dents.front()};
    for (const glm::dvec2& dent : dents) bounds = {glm::min(bounds.min, dent), glm::max(bounds.max, dent)};
    nodes_.resize(std::max(nodes_.size(), node + 1));
    nodes_[node] = bounds;
    if (dents.size() <= kLeafDents) return;
    const std::size_t half = dents.size() / 2;
    splitInSpace(dents, half, [](const glm::dvec2& dent) { return glm::vec3(dent, 0.0F); });
    split(2 * node, dents.first(half));
    split((2 * node) + 1, dents.subspan(half));
  }

  static bool meets(const Ear& ear, const Bounds& box) {
    if (glm::any(glm::lessThan(box.max, glm::min(ear[0], glm::min(ear[1], ear[2])))) ||
        glm::any(glm::greaterThan(box.min, glm::max(ear[0], glm::max(ear[1], ear[2]))))) {
      return false;
    }
    const auto reachesLeftOf = [&](const glm::dvec2& from, const glm::dvec2& to) {
      return turnOf(from, to, {to.y > from.y ? box.min.x : box.max.x, to.x > from.x ? box.max.y : box.min.y}) >= 0.0;
    };
    return reachesLeftOf(ear[2], ear[0]) && reachesLeftOf(ear[0], ear[1]) && reachesLeftOf(ear[1], ear[2]);
  }

  // NOLINTNEXTLINE(misc-no-recursion): as split
  bool anyIn(const Ear& ear, std::size_t node, std::span<const glm::dvec2> dents) {
    --tests_left_;
    if (!meets(ear, nodes_[node])) return false;
    if (dents.size() > kLeafDents) {
      const std::size_t half = dents.size() / 2;
      return anyIn(ear, 2 * node, dents.first(half)) || anyIn(ear, (2 * node) + 1, dents.subspan(half));
    }
    tests_left_ -= std::ssize(dents);
    // The bridge to a hole visits a corner twice.
    return std::ranges::any_of(dents, [&](const glm::dvec2& dent) {
      return meets(ear, {dent, dent}) && std::ranges::find(ear, dent) == ear.end();
    });
  }

  std::vector<glm::dvec2> dents_;
  std::vector<Bounds> nodes_;  ///< As a heap: node n has children 2n and 2n + 1.
  std::int64_t tests_left_;
};

}  // namespace

void clipEars(Outline& outline) {
  struct Corner {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    std::uint32_t queued = 1;  ///< Only its last place in the queue counts.
  };
  const auto count = static_cast<std::uint32_t>(outline.points.size());
  std::vector<Corner> corners(count);
  std::deque<std::uint32_t> queue;
  for (std::uint32_t i = 0; i < count; ++i) {
    corners[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
    queue.push_back(corners[i].after);
  }

  Dents dents(outline);
  std::uint32_t kept = 0;
  std::size_t left = count;
  for (; left > 3 && !queue.empty() && !dents.isSpent(); queue.pop_front()) {
    Corner& tip = corners[queue.front()];
    const glm::uvec3 ear(tip.before, queue.front(), tip.after);
    if (--tip.queued > 0 || outline.turn(ear) <= 0.0) continue;
    if (dents.anyIn({outline.points[ear.x], outline.points[ear.y], outline.points[ear.z]})) continue;
    outline.triangles.push_back(ear);
    corners[tip.before].after = tip.after;
    corners[tip.after].before = tip.before;
    for (const std::uint32_t neighbour : {tip.before, tip.after}) {
      ++corners[neighbour].queued;
      queue.push_back(neighbour);
    }
    kept = tip.after;
    --left;
  }
  outline.ring.resize(left);
  for (std::uint32_t& corner : outline.ring) corner = std::exchange(kept, corners[kept].after);
}

}  // namespace myr::import
