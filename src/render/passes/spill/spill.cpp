#include "render/passes/spill/spill.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "spill.comp.inc"
});

}  // namespace

SpillPass::SpillPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  if ((features & layout::kCappedFeature) == 0 || (features & layout::kHardwareFeatures) == 0) return;
  constexpr std::uint32_t kSeen = layout::kVertexFeatures | layout::kCastingFeature | layout::kAlphaFeatures;
  raster_ = pipelines.compute(kCode, "raster spilled", {.features = features & kSeen});
}

std::uint32_t SpillPass::record(const ViewContext& context) const {
  if (!context.listsTriangles()) return 0;
  View& view = *context.view;
  const std::uint32_t steps = context.has(layout::kCastingFeature) ? 1 : layout::kNamingStep + 1;
  for (std::uint32_t step = 0; step < steps; ++step) {
    context.use(gpu::kComputeRead, {{&view.pixels, gpu::kComputeWrite}, {&view.layers.buffer, gpu::kComputeWrite}});
    context.commands->push(layout::PassArguments{.step = step});
    context.dispatchQueue(raster_, layout::kSpilledQueue);
  }
  return steps;
}

}  // namespace myr::render
