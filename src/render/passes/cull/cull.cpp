#include "render/passes/cull/cull.h"

#include <algorithm>

namespace myr::render {
namespace {

constexpr auto kInstancesCode = std::to_array<std::uint32_t>({
#include "cull_instances.comp.inc"
});
constexpr auto kNodesCode = std::to_array<std::uint32_t>({
#include "cull_nodes.comp.inc"
});
constexpr auto kClustersCode = std::to_array<std::uint32_t>({
#include "cull_clusters.comp.inc"
});
constexpr auto kRetestGroupsCode = std::to_array<std::uint32_t>({
#include "retest_groups.comp.inc"
});
constexpr auto kRetestClustersCode = std::to_array<std::uint32_t>({
#include "retest_clusters.comp.inc"
});

}  // namespace

CullPass::CullPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  const gpu::Specialization constants{
      .features = features & (layout::kVertexFeatures | layout::kCastingFeature | layout::kCappedFeature)};
  const std::uint32_t seen = constants.features | (features & layout::kImpostorsFeature);
  if ((features & layout::kCappedFeature) != 0)
    survey_ = pipelines.compute(kInstancesCode, "survey instances", {layout::kSurveyRun, seen});
  instances_ = pipelines.compute(kInstancesCode, "cull instances", {layout::kDrawingRun, seen});
  nodes_ = pipelines.compute(kNodesCode, "cull nodes", {.features = constants.features & ~layout::kCappedFeature});
  clusters_ = pipelines.compute(kClustersCode, "cull clusters", constants);
  if ((features & layout::kCastingFeature) != 0) return;
  retest_groups_ = pipelines.compute(kRetestGroupsCode, "retest groups", constants);
  retest_clusters_ = pipelines.compute(kRetestClustersCode, "retest clusters", constants);
}

void CullPass::record(const ViewContext& context, std::uint32_t phase) const {
  gpu::Commands& commands = *context.commands;
  SceneBuffers& scene = *context.scene;
  const auto beginStep = [&](std::uint32_t step) {
    context.use(gpu::kComputeRead, {{&context.view->pyramid, gpu::kComputeRead},
                                    {&context.view->pixels, gpu::kComputeRead},
                                    {&scene.priorities, gpu::kComputeWrite},
                                    {&scene.work, gpu::kComputeWrite},
                                    {&scene.plants, gpu::kComputeWrite},
                                    {&context.buffers->counters, gpu::kComputeWrite | gpu::kIndirect}});
    commands.push(layout::PassArguments{.phase = phase, .step = step});
  };

  const auto cullInstances = [&](VkPipeline pipeline) {
    beginStep(0);
    if (phase == layout::kEarly) {
      const std::uint32_t workgroups = divideRoundingUp(context.constants.instance_count, layout::kCullThreads);
      commands.dispatch(pipeline, 1, std::min(workgroups, layout::kMaxWorkgroups));
    } else {
      context.dispatchQueue(pipeline, layout::kHiddenInstanceQueue);
    }
  };

  if (survey_ != VK_NULL_HANDLE) cullInstances(survey_);
  cullInstances(instances_);
  if (phase == layout::kLate) {
    context.dispatchQueue(retest_groups_, layout::kHiddenGroupQueue);
    context.dispatchQueue(retest_clusters_, layout::kHiddenClusterQueue);
  }
  for (std::uint32_t step = 0; step < context.tree_depth; ++step) {
    beginStep(step);
    context.dispatchQueue(nodes_, layout::nodeQueue(phase, step));
  }
  beginStep(0);
  context.dispatchQueue(clusters_, layout::groupQueue(phase));
}

}  // namespace myr::render
