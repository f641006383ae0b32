#include "render/passes/depth/depth.h"

namespace myr::render {
namespace {

constexpr auto kReadCode = std::to_array<std::uint32_t>({
#include "import_depth.comp.inc"
});
constexpr auto kReadSamplesCode = std::to_array<std::uint32_t>({
#include "import_depth_samples.comp.inc"
});
constexpr auto kScreenCode = std::to_array<std::uint32_t>({
#include "screen.vert.inc"
});
constexpr auto kWriteCode = std::to_array<std::uint32_t>({
#include "write_depth.frag.inc"
});

}  // namespace

DepthPass::DepthPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kForwardFeature | layout::kHostDepthFeature)) return;
  read_ = pipelines.compute(kind.samples > 1 ? gpu::SpirV(kReadSamplesCode) : kReadCode, "read depth");
  if (kind.has(layout::kForwardFeature)) return;
  write_ = pipelines.graphics(kScreenCode, kWriteCode, {.cull = VK_CULL_MODE_NONE, .depth = kind.depth_format},
                              "write depth", {.features = depthFeatures(kind.features)});
}

void DepthPass::read(const ViewContext& context) const {
  View& view = *context.view;
  context.use(gpu::kComputeRead, {{&view.attachment_memory, gpu::kComputeRead}, {&view.pixels, gpu::kComputeWrite}});
  context.dispatchPixels(read_, view.size);
}

void DepthPass::write(const ViewContext& context) const {
  if (write_ == VK_NULL_HANDLE) return;
  View& view = *context.view;
  context.use(gpu::kDrawRead, {{&view.attachment_memory, gpu::kDepthAttachment}, {&view.pixels, gpu::kDrawRead}});
  context.commands->beginDrawing(context.attachments());
  context.commands->drawScreen(write_);
  context.commands->endDrawing();
}

}  // namespace myr::render
