#include "render/passes/rays/rays.h"

#include <algorithm>
#include <utility>

namespace myr::render {
namespace {

constexpr auto kBuildCode = std::to_array<std::uint32_t>({
#include "build_tree.comp.inc"
});
constexpr auto kCastCode = std::to_array<std::uint32_t>({
#include "cast_rays.comp.inc"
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

InstanceTree::InstanceTree(const gpu::Device& device, std::uint32_t max_instances)
    : cells(device, sizeof(layout::TreeBox) + ((layout::kTreeCells + layout::kBlockCells) * sizeof(std::uint32_t)),
            gpu::Memory::kDevice, "cells of instances"),
      ranks(device, max_instances * sizeof(glm::uvec2), gpu::Memory::kDevice, "ranks of instances") {
  layout::Queries largest{};
  boxes = {device, planRows(largest, max_instances) * sizeof(layout::TreeBox), gpu::Memory::kDevice,
           "tree of instances"};
}

void InstanceTree::describe(layout::Queries& queries, std::uint32_t instance_count) const {
  planRows(queries, instance_count);
  queries.boxes = boxes.address();
  queries.cells = cells.address();
  queries.ranks = ranks.address();
}

RaysPass::RaysPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  const std::uint32_t shapes = features & layout::kVertexFeatures;
  for (std::uint32_t step = 0; step < steps_.size(); ++step) {
    const bool bounds = step == layout::kSpanCells || step == layout::kPickCells || step == layout::kBoundInstances;
    steps_[step] = pipelines.compute(kBuildCode, "build tree of instances", {step, bounds ? shapes : 0});
  }
  cast_ = pipelines.compute(kCastCode, "cast rays", {.features = shapes | (features & layout::kCutoutsFeature)});
}

void RaysPass::build(const ViewContext& context, InstanceTree& tree) const {
  const layout::Queries& queries = context.constants.queries;
  const std::uint32_t count = context.constants.instance_count;
  const auto run = [&](std::uint32_t step, std::uint32_t threads, std::uint32_t row = 0) {
    context.use(gpu::kComputeRead, {{&context.scene->plants, gpu::kComputeWrite},
                                    {&tree.boxes, gpu::kComputeWrite},
                                    {&tree.cells, gpu::kComputeWrite},
                                    {&tree.ranks, gpu::kComputeWrite}});
    context.commands->push(layout::PassArguments{.step = row});
    context.commands->dispatchMany(steps_[step], divideRoundingUp(threads, layout::kTreeThreads));
  };

  if (tree.is_stale || tree.frames_unsorted > 0) ++tree.frames_unsorted;
  const bool sorts = std::exchange(tree.sorted_count, count) != count || tree.frames_unsorted >= kSortPeriod;
  if (count == 0 || !(std::exchange(tree.is_stale, false) || sorts)) return;
  if (sorts) {
    tree.frames_unsorted = 0;
    run(layout::kSpanCells, layout::kTreeThreads);
    for (const std::uint32_t choose : {layout::kPickCells, layout::kSpreadCells}) {
      run(choose, count);
      context.commands->use({{&tree.cells, gpu::kCopyTo}});
      context.commands->fill(tree.cells, 0);
      run(layout::kCountCells, count);
      run(layout::kSumCells, layout::kBlockCells * layout::kTreeThreads);
      run(layout::kSumBlocks, layout::kTreeThreads);
    }
  }
  run(layout::kBoundInstances, count);
  for (std::uint32_t row = 1; row <= queries.top_row; ++row) run(layout::kBoundRow, queries.rows[row].x, row);
}

void RaysPass::cast(const ViewContext& context, InstanceTree& tree, gpu::Tracked& hits) const {
  context.use(gpu::kComputeRead, {{&tree.boxes, gpu::kComputeRead},
                                  {&hits, gpu::kComputeWrite},
                                  {&context.scene->priorities, gpu::kComputeWrite},
                                  {&context.scene->work, gpu::kComputeWrite},
                                  {&context.buffers->counters, gpu::kComputeWrite}});
  context.commands->dispatchMany(cast_, context.constants.queries.ray_count);
  context.commands->use({{&hits, gpu::kHostRead}});
}

}  // namespace myr::render
