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
constexpr auto kFitCapCode = std::to_array<std::uint32_t>({
#include "fit_cap.comp.inc"
});
constexpr auto kRetestGroupsCode = std::to_array<std::uint32_t>({
#include "retest_groups.comp.inc"
});
constexpr auto kRetestClustersCode = std::to_array<std::uint32_t>({
#include "retest_clusters.comp.inc"
});

}  // namespace

CullPass::CullPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  constexpr layout::ViewFeatures kViewCulling =
      layout::kViewCapped | layout::kViewClipped | layout::kViewBlendedOnly | layout::kViewLightMaps;
  const bool is_capped = kind.has(layout::kViewCapped);
  const layout::SceneFeatures of_groups = layout::kSceneVertices | onlyIf(is_capped, layout::kSceneImpostors);
  const gpu::Specialization constants = kind.seeing(of_groups, kViewCulling);
  const auto ofInstances = [&](std::uint32_t run) {
    return kind.seeing(layout::kSceneVertices | layout::kSceneImpostors, kViewCulling, run);
  };
  if (is_capped) {
    survey_ = pipelines.compute(kInstancesCode, "survey instances", ofInstances(layout::kSurveyRun));
    fit_cap_ = pipelines.compute(kFitCapCode, "fit cap");
  }
  instances_ = pipelines.compute(kInstancesCode, "cull instances", ofInstances(layout::kDrawingRun));
  nodes_ =
      pipelines.compute(kNodesCode, "cull nodes", kind.seeing(of_groups, kViewCulling & ~layout::kViewBlendedOnly));
  clusters_ = pipelines.compute(kClustersCode, "cull clusters", constants);
  if (kind.has(layout::kViewCasting)) return;
  retest_groups_ = pipelines.compute(kRetestGroupsCode, "retest groups", constants);
  retest_clusters_ = pipelines.compute(kRetestClustersCode, "retest clusters", constants);
}

void CullPass::record(const Traversal& traversal, std::uint32_t phase) const {
  gpu::Commands& commands = *traversal.commands;
  GpuScene& scene = *traversal.scene;
  const auto beginStep = [&](std::uint32_t step) {
    traversal.use(gpu::kComputeRead, {{&traversal.visibility->pyramid, gpu::kComputeRead},
                                      {&traversal.visibility->pixels, gpu::kComputeRead},
                                      {&scene.requests, gpu::kComputeWrite},
                                      {&scene.scratch, gpu::kComputeWrite},
                                      {&traversal.buffers->counters, gpu::kComputeWrite | gpu::kIndirect}});
    commands.push(layout::PassArguments{.phase = phase, .step = step});
  };

  const auto cullInstances = [&](VkPipeline pipeline) {
    beginStep(0);
    if (phase == layout::kEarly && !traversal.has(layout::kViewLightMaps)) {
      const std::uint32_t turns =
          traversal.constants.view_count / (traversal.has(layout::kViewCasting) ? layout::kCascadeCount : 1);
      const std::uint32_t workgroups =
          divideRoundingUp(turns * traversal.constants.instances_per_view, layout::kCullThreads);
      commands.dispatch(pipeline, 1, std::min(workgroups, layout::kMaxWorkgroups));
    } else {
      traversal.dispatchQueue(pipeline, layout::kHiddenInstanceQueue);
    }
  };

  const bool surveys = survey_ != VK_NULL_HANDLE && phase == layout::kEarly;
  cullInstances(surveys ? survey_ : instances_);
  if (phase == layout::kLate) {
    traversal.dispatchQueue(retest_groups_, layout::kHiddenGroupQueue);
    traversal.dispatchQueue(retest_clusters_, layout::kHiddenClusterQueue);
  }
  for (std::uint32_t step = 0; step < traversal.frame->tree_depth; ++step) {
    beginStep(step);
    traversal.dispatchQueue(nodes_, layout::nodeQueue(phase, step));
  }
  if (surveys) {
    beginStep(layout::kSurveyRun);
    traversal.dispatchQueue(clusters_, layout::groupQueue(phase));
    traversal.use(gpu::kComputeRead, {{&traversal.buffers->counters, gpu::kComputeWrite},
                                      {&traversal.view->cap_error, gpu::kComputeWrite}});
    commands.dispatch(fit_cap_, 1, 1);
  }
  beginStep(layout::kDrawingRun);
  if (surveys) traversal.dispatchQueue(instances_, layout::kSurveyedQueue);
  traversal.dispatchQueue(clusters_, layout::groupQueue(phase));
}

}  // namespace myr::render
