#include "scene/colliders.h"

#include "core/median_split.h"

namespace myr::scene {
namespace {

using Node = layout::ColliderNode;

Node leafOf(const layout::Collider& collider, std::uint32_t index) {
  Box box;
  for (const glm::vec3& offset :
       {glm::vec3(0.0F), collider.to_second, -collider.first_moved, collider.to_second - collider.second_moved}) {
    box.add(collider.place + offset);
  }
  const glm::vec3 reach = collider.radius + (1.0e-6F * glm::max(glm::abs(box.min), glm::abs(box.max)));
  return {.least = box.min - reach, .size = 1, .most = box.max + reach, .collider = index};
}

// NOLINTNEXTLINE(misc-no-recursion): each call has half as many
void append(std::span<Node> leaves, std::vector<Node>& nodes) {
  const std::size_t own = nodes.size();
  nodes.push_back(leaves.front());
  if (leaves.size() == 1) return;
  const std::size_t half = leaves.size() / 2;
  splitInSpace(leaves, half, [](const Node& leaf) { return leaf.least + leaf.most; });
  append(leaves.first(half), nodes);
  const std::size_t second = nodes.size();
  append(leaves.subspan(half), nodes);
  nodes[own] = {.least = glm::min(nodes[own + 1].least, nodes[second].least),
                .size = static_cast<std::uint32_t>(nodes.size() - own),
                .most = glm::max(nodes[own + 1].most, nodes[second].most),
                .collider = layout::kNoCollider};
}

}  // namespace

std::vector<Node> buildColliderTree(std::span<const layout::Collider> colliders) {
  std::vector<Node> leaves;
  leaves.reserve(colliders.size());
  for (const layout::Collider& collider : colliders) {
    leaves.push_back(leafOf(collider, static_cast<std::uint32_t>(leaves.size())));
  }
  std::vector<Node> nodes;
  nodes.reserve(2 * leaves.size());
  if (!leaves.empty()) append(leaves, nodes);
  return nodes;
}

}  // namespace myr::scene
