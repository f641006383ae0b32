#include "render/passes/history/history.h"

namespace myr::render {
namespace {

constexpr auto kHistoryCode = std::to_array<std::uint32_t>({
#include "history.comp.inc"
});

}  // namespace

HistoryPass::HistoryPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (kind.has(layout::kViewHistory)) mix_ = pipelines.compute(kHistoryCode, "mix with history", kind.seeing({}));
}

void HistoryPass::record(const Traversal& traversal) const {
  View& view = *traversal.view;
  traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeRead},
                                    {&view.resolved, gpu::kComputeRead},
                                    {&view.history, gpu::kComputeWrite}});
  traversal.dispatchPixels(mix_, traversal.targetSize());
}

}  // namespace myr::render
