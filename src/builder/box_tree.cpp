#include "builder/box_tree.h"

#include <tbb/parallel_invoke.h>

#include <bit>

#include "core/median_split.h"

namespace myr::builder {
namespace {

constexpr std::size_t kMostInLeaf = 8;
/// Fewer items than this are not worth another thread.
constexpr std::size_t kLeastToShare = 16384;

}  // namespace

struct BoxTree::Placed {
  glm::vec3 center;
  std::uint32_t item;
};

BoxTree::BoxTree(std::size_t count, const std::function<Box(std::uint32_t)>& box_of) : items_(count) {
  if (count == 0) return;
  boxes_.resize(2 * std::bit_ceil(divideRoundingUp(count, kMostInLeaf)));
  std::vector<Placed> all(count);
  for (std::uint32_t i = 0; i < count; ++i) all[i] = {box_of(i).center(), i};
  fill(1, all, box_of);
}

// NOLINTNEXTLINE(misc-no-recursion): each call halves its input
void BoxTree::fill(std::size_t node, std::span<Placed> all, const std::function<Box(std::uint32_t)>& box_of) {
  const std::size_t leaves = leafCount() / std::bit_floor(node);
  const std::size_t first_leaf = (node * leaves) - leafCount();
  const std::size_t first = firstOf(first_leaf);
  const std::span<Placed> own = all.subspan(first, firstOf(first_leaf + leaves) - first);
  if (leaves == 1) {
    for (std::size_t i = 0; i < own.size(); ++i) boxes_[node].add(box_of(items_[first + i] = own[i].item));
    return;
  }
  splitInSpace(own, firstOf(first_leaf + (leaves / 2)) - first,
               [](const Placed& each) -> const glm::vec3& { return each.center; });
  if (own.size() < kLeastToShare) {
    fill(2 * node, all, box_of);
    fill((2 * node) + 1, all, box_of);
  } else {
    tbb::parallel_invoke([&] { fill(2 * node, all, box_of); }, [&] { fill((2 * node) + 1, all, box_of); });
  }
  boxes_[node] = boxes_[2 * node];
  boxes_[node].add(boxes_[(2 * node) + 1]);
}

}  // namespace myr::builder
