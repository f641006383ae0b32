#include "render/passes/report/report.h"

namespace myr::render {
namespace {

constexpr auto kReportCode = std::to_array<std::uint32_t>({
#include "report.comp.inc"
});
constexpr auto kPickCode = std::to_array<std::uint32_t>({
#include "pick.comp.inc"
});

}  // namespace

ReportPass::ReportPass(gpu::Pipelines& pipelines, const ViewKind& kind)
    : report_(pipelines.compute(kReportCode, "report", kind.seeing({}))) {
  if (kind.has(layout::kViewPick))
    pick_ = pipelines.compute(kPickCode, "pick", kind.seeing(layout::kSceneVertices | layout::kSceneImpostors));
}

void ReportPass::record(const Traversal& traversal) const {
  const bool picks = pick_ != VK_NULL_HANDLE && traversal.picked_view;
  const bool counts_layers = traversal.has(layout::kViewBatched) && traversal.constants.layers != 0;
  traversal.use(gpu::kComputeRead, {{picks ? &traversal.visibility->pixels : nullptr, gpu::kComputeRead},
                                    {counts_layers ? &traversal.view->layers.buffer : nullptr, gpu::kComputeRead},
                                    {traversal.report, gpu::kComputeWrite}});
  traversal.commands->dispatch(report_, 1, 1);
  if (!picks) return;
  traversal.commands->push(layout::PassArguments{.step = traversal.picked_view.value_or(0)});
  traversal.commands->dispatch(pick_, 1, 1);
}

}  // namespace myr::render
