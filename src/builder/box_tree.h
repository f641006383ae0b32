#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "core/math.h"

namespace myr::builder {

/// A binary bounding-volume hierarchy (BVH) over numbered items of any kind. Threads may share one.
class BoxTree {
 public:
  BoxTree() = default;
  /// `box_of` is called from many threads.
  BoxTree(std::size_t count, const std::function<Box(std::uint32_t item)>& box_of);

  /// Around all its items.
  [[nodiscard]] Box bounds() const { return boxes_.empty() ? Box{} : boxes_[1]; }

  /// Visits the items in every box whose `distance_to` is at most `limit`, nearer boxes first. `visit` may lower the
  /// limit.
  template <typename DistanceTo, typename Visit>
  void search(const DistanceTo& distance_to, const float& limit, const Visit& visit) const {
    if (items_.empty()) return;
    using Stop = std::pair<float, std::size_t>;
    std::array<Stop, kMostDepth> stack;
    std::size_t height = 0;
    stack[height++] = {distance_to(boxes_[1]), 1};
    while (height > 0) {
      const auto [distance, node] = stack[--height];
      if (distance > limit) continue;
      if (node >= leafCount()) {
        for (std::size_t i = firstOf(node - leafCount()); i < firstOf(node - leafCount() + 1); ++i) visit(items_[i]);
        continue;
      }
      const Stop left{distance_to(boxes_[2 * node]), 2 * node};
      const Stop right{distance_to(boxes_[(2 * node) + 1]), (2 * node) + 1};
      stack[height++] = std::max(left, right);
      stack[height++] = std::min(left, right);
    }
  }

  /// The same for the boxes within `limit` of a point.
  template <typename Visit>
  void searchAround(const glm::vec3& point, const float& limit, const Visit& visit) const {
    search([&](const Box& box) { return glm::distance(point, glm::clamp(point, box.min, box.max)); }, limit, visit);
  }

  /// The same, but it gives up after the `most` nearest. In a heap of parts that run through each other, any point is
  /// in the boxes of a fixed share of them all.
  template <typename Visit>
  void searchAround(const glm::vec3& point, const float& limit, std::size_t most, const Visit& visit) const {
    float left = limit;
    std::size_t visits = 0;
    searchAround(point, left, [&](std::uint32_t item) {
      if (left < 0.0F) return;
      visit(item);
      left = ++visits < most ? limit : -1.0F;
    });
  }

 private:
  static constexpr std::size_t kMostDepth = 33;

  struct Placed;

  [[nodiscard]] std::size_t leafCount() const { return boxes_.size() / 2; }
  [[nodiscard]] std::size_t firstOf(std::size_t leaf) const { return leaf * items_.size() / leafCount(); }
  void fill(std::size_t node, std::span<Placed> all, const std::function<Box(std::uint32_t)>& box_of);

  std::vector<std::uint32_t> items_;  ///< The leaves share them evenly, in order.
  std::vector<Box> boxes_;            ///< As a heap: node n has children 2n and 2n + 1.
};

}  // namespace myr::builder
