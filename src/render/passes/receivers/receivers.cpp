#include "render/passes/receivers/receivers.h"

#include <bit>

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "receivers.comp.inc"
});

}  // namespace

ReceiversPass::ReceiversPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  if ((features & layout::kShadowsFeature) != 0) mark_ = pipelines.compute(kCode, "mark receivers");
}

void ReceiversPass::record(const ViewContext& context) const {
  if (context.constants.cascades.receivers == 0) return;
  View& view = *context.view;
  gpu::Buffer& marks = view.cascades->pyramid;
  context.commands->use({{&marks, gpu::kCopyTo}});
  context.commands->fill(marks, std::bit_cast<std::uint32_t>(1.0F));
  context.use(
      gpu::kComputeRead,
      {{&view.pixels, gpu::kComputeRead}, {&view.layers.buffer, gpu::kComputeRead}, {&marks, gpu::kComputeWrite}});
  context.dispatchPixels(mark_, view.size);
}

}  // namespace myr::render
