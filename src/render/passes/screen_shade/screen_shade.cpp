#include "render/passes/screen_shade/screen_shade.h"

namespace myr::render {
namespace {

constexpr auto kMeasureDepthCode = std::to_array<std::uint32_t>({
#include "measure_depth.comp.inc"
});
constexpr auto kGatherShadeCode = std::to_array<std::uint32_t>({
#include "gather_shade.comp.inc"
});
constexpr auto kSmoothShadeCode = std::to_array<std::uint32_t>({
#include "smooth_shade.comp.inc"
});

}  // namespace

ScreenShadePass::ScreenShadePass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kViewScreenShade) || kind.has(layout::kViewForward | layout::kViewBlendedOnly)) return;
  measure_ = pipelines.compute(kMeasureDepthCode, "measure depth", kind.seeingDepth());
  gather_ = pipelines.compute(kGatherShadeCode, "gather screen shade", kind.seeing({}, layout::kViewScreenShade));
  smooth_ = pipelines.compute(kSmoothShadeCode, "smooth screen shade", kind.seeing({}));
}

void ScreenShadePass::record(const Traversal& traversal) const {
  for (VkPipeline step : {measure_, gather_, smooth_}) {
    traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                      {&traversal.view->screen_shade, gpu::kComputeWrite}});
    traversal.dispatchPixels(step, traversal.constants.size);
  }
}

}  // namespace myr::render
