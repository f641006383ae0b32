#include "render/passes/receivers/receivers.h"

#include <bit>

namespace myr::render {
namespace {

constexpr auto kReceiversCode = std::to_array<std::uint32_t>({
#include "receivers.comp.inc"
});

}  // namespace

ReceiversPass::ReceiversPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (kind.has(layout::kViewShadows)) mark_ = pipelines.compute(kReceiversCode, "mark receivers", kind.seeing({}));
}

void ReceiversPass::record(const Traversal& traversal) const {
  if (traversal.constants.shadows.receivers == 0) return;
  View& view = *traversal.view;
  gpu::Buffer& marks = view.shadows->maps.pyramid;
  traversal.commands->use({{&marks, gpu::kCopyTo}});
  traversal.commands->fill(marks, std::bit_cast<std::uint32_t>(1.0F));
  traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                    {&view.layers.buffer, gpu::kComputeRead},
                                    {&marks, gpu::kComputeWrite}});
  traversal.dispatchPixels(mark_, traversal.constants.size);
}

}  // namespace myr::render
