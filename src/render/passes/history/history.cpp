#include "render/passes/history/history.h"

namespace myr::render {
namespace {

constexpr auto kTrackMotionCode = std::to_array<std::uint32_t>({
#include "track_motion.comp.inc"
});
constexpr auto kHistoryCode = std::to_array<std::uint32_t>({
#include "history.comp.inc"
});

}  // namespace

HistoryPass::HistoryPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kViewHistory)) return;
  if (!kind.has(layout::kViewForward))
    track_ = pipelines.compute(kTrackMotionCode, "track motion",
                               kind.seeing(layout::kSceneVertices | layout::kSceneImpostors));
  if (!kind.has(layout::kViewDepthOnly)) mix_ = pipelines.compute(kHistoryCode, "mix with history", kind.seeing({}));
}

void HistoryPass::trackMotion(const Traversal& traversal) const {
  traversal.use(gpu::kComputeRead,
                {{&traversal.visibility->pixels, gpu::kComputeRead}, {&traversal.view->motion, gpu::kComputeWrite}});
  traversal.dispatchPixels(track_, traversal.targetSize());
}

void HistoryPass::record(const Traversal& traversal) const {
  View& view = *traversal.view;
  traversal.use(
      gpu::kComputeRead,
      {{&view.motion, gpu::kComputeRead}, {&view.resolved, gpu::kComputeRead}, {&view.history, gpu::kComputeWrite}});
  traversal.dispatchPixels(mix_, traversal.targetSize());
}

}  // namespace myr::render
