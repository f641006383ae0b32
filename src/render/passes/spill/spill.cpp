#include "render/passes/spill/spill.h"

namespace myr::render {
namespace {

constexpr auto kSpillCode = std::to_array<std::uint32_t>({
#include "spill.comp.inc"
});

}  // namespace

SpillPass::SpillPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kViewCapped) || !kind.has(layout::kViewHardwareOnly)) return;
  raster_ = pipelines.compute(kSpillCode, "raster spilled",
                              kind.seeing(layout::kSceneVertices | layout::kSceneOpacity, layout::kViewClipped));
}

std::uint32_t SpillPass::record(const Traversal& traversal) const {
  if (!traversal.maySpill()) return 0;
  View& view = *traversal.view;
  const std::uint32_t steps = traversal.has(layout::kViewCasting) ? 1 : layout::kNamingStep + 1;
  for (std::uint32_t step = 0; step < steps; ++step) {
    traversal.use(gpu::kComputeRead,
                  {{&traversal.visibility->pixels, gpu::kComputeWrite}, {&view.layers.buffer, gpu::kComputeWrite}});
    traversal.commands->push(layout::PassArguments{.step = step});
    traversal.dispatchQueue(raster_, layout::kSpilledQueue);
  }
  return steps;
}

}  // namespace myr::render
