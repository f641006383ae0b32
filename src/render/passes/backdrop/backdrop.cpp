#include "render/passes/backdrop/backdrop.h"

namespace myr::render {
namespace {

constexpr auto kBlurBackdropCode = std::to_array<std::uint32_t>({
#include "blur_backdrop.comp.inc"
});
constexpr auto kOwnColorCode = std::to_array<std::uint32_t>({
#include "import_own_color.comp.inc"
});
constexpr auto kOwnColorSamplesCode = std::to_array<std::uint32_t>({
#include "import_own_color_samples.comp.inc"
});
constexpr auto kHostColorCode = std::to_array<std::uint32_t>({
#include "import_host_color.comp.inc"
});
constexpr auto kHostColorSamplesCode = std::to_array<std::uint32_t>({
#include "import_host_color_samples.comp.inc"
});

gpu::SpirV importingCode(const ViewKind& kind) {
  if (kind.has(layout::kViewHostDepth)) return kind.samples > 1 ? gpu::SpirV(kHostColorSamplesCode) : kHostColorCode;
  return kind.samples > 1 ? gpu::SpirV(kOwnColorSamplesCode) : kOwnColorCode;
}

}  // namespace

BackdropPass::BackdropPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.drawsGlass()) return;
  blur_ = pipelines.compute(kBlurBackdropCode, "blur backdrop", kind.seeing({}));
  if (!kind.composesColors())
    import_ = pipelines.compute(importingCode(kind), "import colour", kind.seeing(layout::kSceneEnvironments));
}

void BackdropPass::record(const Traversal& traversal) const {
  View& view = *traversal.view;
  for (std::uint32_t level = import_ == VK_NULL_HANDLE ? 1 : 0; level < layout::kBackdropLevels; ++level) {
    traversal.use(gpu::kComputeRead,
                  {{&view.attachment_memory, gpu::kComputeRead}, {&view.backdrop, gpu::kComputeWrite}});
    traversal.commands->push(layout::PassArguments{.step = level});
    traversal.dispatchPixels(level == 0 ? import_ : blur_, layout::backdropSize(traversal.constants.size, level));
  }
}

}  // namespace myr::render
