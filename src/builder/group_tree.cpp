#include "builder/group_tree.h"

#include <algorithm>
#include <numeric>

#include "builder/lod_bounds.h"
#include "core/median_split.h"

namespace myr::builder {
namespace {

/// Consecutive entries of GroupTree::order.
using Run = std::span<std::uint32_t>;

class TreeBuilder {
 public:
  explicit TreeBuilder(std::span<const GroupLeaf> leaves) : leaves_(leaves) {
    tree_.nodes.resize(1 + leaves.size());
    tree_.order.resize(leaves.size());
    std::iota(tree_.order.begin(), tree_.order.end(), 0);
    std::ranges::stable_sort(tree_.order, std::greater{}, [&](std::uint32_t leaf) { return leaves[leaf].level; });
  }

  GroupTree build() && {
    const layout::Node root = buildNode(runsOfLevels());
    tree_.nodes.front() = root;
    return std::move(tree_);
  }

 private:
  /// A run for each level, except that small levels share one.
  std::vector<Run> runsOfLevels() {
    std::vector<Run> runs;
    for (Run rest = tree_.order; !rest.empty();) {
      const std::uint32_t level = leaves_[rest.front()].level;
      const auto end = std::ranges::find_if(rest, [&](std::uint32_t leaf) { return leaves_[leaf].level != level; });
      const Run run(rest.begin(), end);
      if (!runs.empty() && runs.back().size() + run.size() <= layout::kMaxChildren) {
        runs.back() = Run(runs.back().data(), runs.back().size() + run.size());
      } else {
        runs.push_back(run);
      }
      rest = rest.subspan(run.size());
    }
    return runs;
  }

  /// Halves the longest run until the node is full, or each run fits a node of its own.
  void subdivide(std::vector<Run>& runs) const {
    while (runs.size() < layout::kMaxChildren) {
      const auto longest = std::ranges::max_element(runs, {}, &Run::size);
      const Run run = *longest;
      if (run.size() <= layout::kMaxChildren) return;
      const std::size_t nodes = divideRoundingUp(run.size(), layout::kMaxChildren);
      const std::size_t half = run.size() * (nodes / 2) / nodes;
      splitInSpace(run, half, [&](std::uint32_t leaf) { return leaves_[leaf].node.center; });
      *longest = run.first(half);
      runs.push_back(run.subspan(half));
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): the depth is logarithmic in the number of groups
  layout::Node buildNode(std::vector<Run> runs) {
    if (runs.size() == 1 && runs.front().size() <= layout::kMaxChildren) {
      const Run run = runs.front();
      const std::size_t first = 1 + static_cast<std::size_t>(run.data() - tree_.order.data());
      for (std::size_t i = 0; i < run.size(); ++i) tree_.nodes[first + i] = leaves_[run[i]].node;
      return parentOf(first, run.size());
    }

    subdivide(runs);
    const std::size_t count = std::min<std::size_t>(runs.size(), layout::kMaxChildren);
    const std::size_t first = tree_.nodes.size();
    tree_.nodes.resize(first + count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::span<const Run> own = std::span(runs).subspan(i, i + 1 < count ? 1 : std::dynamic_extent);
      const layout::Node child = buildNode({own.begin(), own.end()});
      tree_.nodes[first + i] = child;
    }
    return parentOf(first, count);
  }

  [[nodiscard]] layout::Node parentOf(std::size_t first, std::size_t count) const {
    layout::Node parent = enclose(std::span(tree_.nodes).subspan(first, count));
    parent.link = layout::makeLink(static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count), false);
    return parent;
  }

  std::span<const GroupLeaf> leaves_;
  GroupTree tree_;
};

}  // namespace

GroupTree buildGroupTree(std::span<const GroupLeaf> leaves) { return TreeBuilder(leaves).build(); }

}  // namespace myr::builder
