#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "layout/geometry.h"

namespace myr::builder {

struct GroupLeaf {
  layout::Node node{};
  std::uint32_t level = 0;
};

struct GroupTree {
  std::vector<layout::Node> nodes;   ///< As format::Hierarchy wants them.
  std::vector<std::uint32_t> order;  ///< For each group's final number, its index in the input. Coarse levels first.
};

/// Builds the tree that the GPU traverses. Each level has subtrees of its own, so that one test rejects a level that is
/// too fine; and the tree is wide, because each step down costs the GPU a dispatch.
GroupTree buildGroupTree(std::span<const GroupLeaf> leaves);

}  // namespace myr::builder
