#include "render/passes/hzb/hzb.h"

namespace myr::render {
namespace {

constexpr auto kHzbCode = std::to_array<std::uint32_t>({
#include "hzb.comp.inc"
});

}  // namespace

HzbPass::HzbPass(gpu::Pipelines& pipelines, const ViewKind& kind)
    : reduce_(pipelines.compute(kHzbCode, "depth pyramid", kind.seeing({}))) {}

void HzbPass::record(const Traversal& traversal) const {
  gpu::Commands& commands = *traversal.commands;
  for (std::uint32_t level = 0; level < layout::kPyramidLevels; level += layout::kPyramidStepLevels) {
    commands.use({{&traversal.buffers->constants, gpu::kComputeRead},
                  {&traversal.visibility->pixels, gpu::kComputeRead},
                  {&traversal.visibility->pyramid, gpu::kComputeWrite}});
    commands.push(layout::PassArguments{.step = level});
    const glm::uvec2 texels = ((traversal.constants.size - 1U) >> (level + layout::kPyramidBaseShift)) + 1U;
    traversal.dispatchPixels(reduce_, texels, layout::kPyramidTile);
  }
}

}  // namespace myr::render
