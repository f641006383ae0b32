#include "render/passes/pyramid/pyramid.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "pyramid.comp.inc"
});

}  // namespace

PyramidPass::PyramidPass(gpu::Pipelines& pipelines) : reduce_(pipelines.compute(kCode, "depth pyramid")) {}

void PyramidPass::record(const ViewContext& context) const {
  gpu::Commands& commands = *context.commands;
  for (std::uint32_t level = 0; level < layout::kPyramidLevels; level += layout::kPyramidStepLevels) {
    commands.use({{&context.buffers->constants, gpu::kComputeRead},
                  {&context.view->pixels, gpu::kComputeRead},
                  {&context.view->pyramid, gpu::kComputeWrite}});
    commands.push(layout::PassArguments{.step = level});
    context.dispatchPixels(reduce_, context.constants.pyramid_levels[level], layout::kPyramidTile);
  }
}

}  // namespace myr::render
