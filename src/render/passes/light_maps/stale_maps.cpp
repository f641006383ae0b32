#include "render/passes/light_maps/stale_maps.h"

#include <algorithm>

namespace myr::render {
namespace {

constexpr auto kSurveyCastersCode = std::to_array<std::uint32_t>({
#include "survey_casters.comp.inc"
});
constexpr auto kClearStaleMapsCode = std::to_array<std::uint32_t>({
#include "clear_stale_maps.comp.inc"
});

/// A few large instances would each take one thread through every light, so the lights are shared out among this many.
constexpr std::uint32_t kSurveyThreads = 1U << 16U;
constexpr std::uint32_t kTexelsOfAClearingWorkgroup = 1U << 13U;

}  // namespace

StaleMapsPass::StaleMapsPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kViewLightMaps)) return;
  survey_ = pipelines.compute(kSurveyCastersCode, "survey casters",
                              kind.seeing(layout::kSceneVertices, layout::kViewLightMaps));
  clear_ = pipelines.compute(kClearStaleMapsCode, "clear stale maps", kind.seeing({}));
}

void StaleMapsPass::record(const Traversal& traversal) const {
  gpu::Commands& commands = *traversal.commands;
  const auto beginStep = [&](std::uint32_t step) {
    traversal.use(gpu::kComputeRead, {{&traversal.scene->scratch, gpu::kComputeWrite},
                                      {&traversal.buffers->counters, gpu::kComputeWrite},
                                      {&traversal.visibility->pixels, gpu::kComputeWrite}});
    commands.push(layout::PassArguments{.step = step});
  };
  const std::uint32_t instances = std::max(traversal.frame->instance_count, 1U);
  const std::uint32_t slices =
      std::max(std::min(kSurveyThreads / instances, traversal.scene->constants.light_node_count / 2), 1U);
  beginStep(slices);
  commands.dispatch(survey_, 1,
                    std::min(divideRoundingUp(instances * slices, layout::kCullThreads), layout::kMaxWorkgroups));

  const layout::DrawConstants& constants = traversal.constants;
  beginStep(0);
  commands.dispatch(clear_, divideRoundingUp(constants.view_count, layout::kCullThreads), 1);
  beginStep(1);
  commands.dispatch(clear_, divideRoundingUp(constants.view_pixels, kTexelsOfAClearingWorkgroup), constants.view_count);
}

}  // namespace myr::render
