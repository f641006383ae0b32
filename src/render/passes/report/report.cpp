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

ReportPass::ReportPass(gpu::Pipelines& pipelines, std::uint32_t features)
    : report_(pipelines.compute(kReportCode, "report")) {
  if ((features & layout::kPickFeature) != 0) {
    pick_ = pipelines.compute(kPickCode, "pick",
                              {.features = features & (layout::kVertexFeatures | layout::kImpostorsFeature)});
  }
}

void ReportPass::record(const ViewContext& context) const {
  if (pick_ != VK_NULL_HANDLE) context.commands->use({{&context.view->pixels, gpu::kComputeRead}});
  context.use(gpu::kComputeRead,
              {{&context.scene->priorities, gpu::kComputeWrite}, {context.report, gpu::kComputeWrite}});
  context.dispatchQueue(report_, layout::kRequestQueue);
  if (pick_ != VK_NULL_HANDLE) context.commands->dispatch(pick_, 1, 1);
}

void ReportPass::publish(const ViewContext& context) { context.commands->use({{context.report, gpu::kHostRead}}); }

}  // namespace myr::render
