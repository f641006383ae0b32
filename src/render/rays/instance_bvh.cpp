#include "render/rays/instance_bvh.h"

#include <utility>

#include "core/math.h"
#include "render/view_kind.h"

namespace myr::render {
namespace {

constexpr auto kBuildTreeCode = std::to_array<std::uint32_t>({
#include "build_tree.comp.inc"
});

/// While things move, the instances are sorted again after this many frames.
constexpr std::uint32_t kSortPeriod = 32;

/// Returns the boxes in all rows.
std::uint64_t planRows(layout::Queries& queries, std::uint32_t instance_count) {
  std::uint32_t first = 0;
  std::uint32_t count = instance_count;
  for (queries.top_row = 0;; ++queries.top_row) {
    queries.rows[queries.top_row] = {count, std::exchange(first, first + count), 0, 0};
    if (count <= layout::kMaxChildren) return first;
    count = divideRoundingUp(count, layout::kMaxChildren);
  }
}

}  // namespace

InstanceBvh::Steps InstanceBvh::compile(gpu::Pipelines& pipelines, layout::SceneFeatures features) {
  Steps steps{};
  for (std::uint32_t step = 0; step < steps.size(); ++step) {
    const bool bounds = step == layout::kSpanCells || step == layout::kPickCells || step == layout::kBoundInstances;
    steps[step] = pipelines.compute(kBuildTreeCode, "build BVH of instances",
                                    specialize(step, onlyIf(bounds, features & layout::kSceneVertices)));
  }
  return steps;
}

InstanceBvh::InstanceBvh(const gpu::Device& device, std::uint32_t max_instances)
    : cells_(device, sizeof(layout::TreeBox) + ((layout::kTreeCells + layout::kBlockCells) * sizeof(std::uint32_t)),
             gpu::Memory::kDevice, "cells of instances"),
      ranks_(device, max_instances * sizeof(glm::uvec2), gpu::Memory::kDevice, "ranks of instances") {
  layout::Queries largest{};
  boxes_ = {device, planRows(largest, max_instances) * sizeof(layout::TreeBox), gpu::Memory::kDevice,
            "BVH of instances"};
}

void InstanceBvh::describe(layout::Queries& queries, std::uint32_t instance_count) const {
  planRows(queries, instance_count);
  queries.boxes = boxes_.address();
  queries.cells = cells_.address();
  queries.ranks = ranks_.address();
}

void InstanceBvh::build(gpu::Commands& commands, const Steps& steps, GpuScene& scene, const layout::Queries& queries) {
  const std::uint32_t count = scene.constants.instance_count;
  const auto run = [&](std::uint32_t step, std::uint32_t threads, std::uint32_t row = 0) {
    commands.use({{&scene.memory, gpu::kComputeRead}, {&scene.scratch, gpu::kComputeWrite}});
    commands.push(layout::PassArguments{.step = row});
    commands.dispatchMany(steps[step], divideRoundingUp(threads, layout::kTreeThreads));
  };

  if (is_stale_ || frames_unsorted_ > 0) ++frames_unsorted_;
  const bool sorts = std::exchange(sorted_count_, count) != count || frames_unsorted_ >= kSortPeriod;
  if (count == 0 || !(std::exchange(is_stale_, false) || sorts)) return;
  if (sorts) {
    frames_unsorted_ = 0;
    run(layout::kSpanCells, layout::kTreeThreads);
    for (const std::uint32_t choose : {layout::kPickCells, layout::kSpreadCells}) {
      run(choose, count);
      commands.use({{&scene.scratch, gpu::kCopyTo}});
      commands.fill(cells_, 0);
      run(layout::kCountCells, count);
      run(layout::kSumCells, layout::kBlockCells * layout::kTreeThreads);
      run(layout::kSumBlocks, layout::kTreeThreads);
    }
  }
  run(layout::kBoundInstances, count);
  for (std::uint32_t row = 1; row <= queries.top_row; ++row) run(layout::kBoundRow, queries.rows[row].x, row);
}

}  // namespace myr::render
