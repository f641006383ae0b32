#include "render/passes/report/report.h"

namespace myr::render {
namespace {

constexpr auto kCode = std::to_array<std::uint32_t>({
#include "report.comp.inc"
});

}  // namespace

ReportPass::ReportPass(const gpu::Pipelines& pipelines) : report_(pipelines.compute(kCode, "report")) {}

void ReportPass::record(const ViewContext& context) const {
  gpu::Commands& commands = *context.commands;
  SceneBuffers& scene = *context.scene;
  commands.use({{&scene.constants, gpu::kComputeRead},
                {&scene.work, gpu::kComputeRead},
                {&scene.counters, gpu::kComputeRead | gpu::kIndirect},
                {&scene.pool, gpu::kComputeWrite},
                {context.report, gpu::kComputeWrite}});
  context.dispatchQueue(report_, layout::kRequestQueue);
  commands.use({{context.report, gpu::kHostRead}});
}

}  // namespace myr::render
