#include "render/passes/depth/depth.h"

namespace myr::render {
namespace {

constexpr auto kHostDepthCode = std::to_array<std::uint32_t>({
#include "import_host_depth.comp.inc"
});
constexpr auto kHostSamplesCode = std::to_array<std::uint32_t>({
#include "import_host_depth_samples.comp.inc"
});
constexpr auto kOwnDepthCode = std::to_array<std::uint32_t>({
#include "import_own_depth.comp.inc"
});
constexpr auto kOwnSamplesCode = std::to_array<std::uint32_t>({
#include "import_own_depth_samples.comp.inc"
});
constexpr auto kDepthRectanglesCode = std::to_array<std::uint32_t>({
#include "view_rectangles.vert.inc"
});
constexpr auto kUnbiasCode = std::to_array<std::uint32_t>({
#include "unbias.comp.inc"
});
constexpr auto kWriteDepthCode = std::to_array<std::uint32_t>({
#include "write_depth.frag.inc"
});

gpu::SpirV readingCode(const ViewKind& kind) {
  if (kind.has(layout::kViewHostDepth)) return kind.samples > 1 ? gpu::SpirV(kHostSamplesCode) : kHostDepthCode;
  return kind.samples > 1 ? gpu::SpirV(kOwnSamplesCode) : kOwnDepthCode;
}

}  // namespace

DepthPass::DepthPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (!kind.has(layout::kViewForward | layout::kViewHostDepth)) return;
  read_ = pipelines.compute(readingCode(kind), "read depth", kind.seeing({}));
  if (kind.has(layout::kViewForward | layout::kViewBlendedOnly)) return;
  write_ = pipelines.graphics(kDepthRectanglesCode, kWriteDepthCode, {.depth = kind.depth_format}, "write depth",
                              kind.seeing({}));
  if (kind.has(layout::kSceneDepthBias)) unbias_ = pipelines.compute(kUnbiasCode, "unbias depth", kind.seeingDepth());
}

void DepthPass::read(const Traversal& traversal) const {
  View& view = *traversal.view;
  traversal.use(gpu::kComputeRead,
                {{&view.attachment_memory, gpu::kComputeRead}, {&traversal.visibility->pixels, gpu::kComputeWrite}});
  traversal.dispatchPixels(read_, traversal.constants.size);
}

void DepthPass::write(const Traversal& traversal) const {
  if (write_ == VK_NULL_HANDLE) return;
  if (unbias_ != VK_NULL_HANDLE) {
    traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeWrite}});
    traversal.dispatchPixels(unbias_, traversal.constants.size);
  }
  View& view = *traversal.view;
  traversal.use(gpu::kDrawRead,
                {{&view.attachment_memory, gpu::kDepthAttachment}, {&traversal.visibility->pixels, gpu::kDrawRead}});
  traversal.commands->beginDrawing(traversal.hostAttachments());
  traversal.commands->draw(write_, 6, traversal.constants.view_count);
  traversal.commands->endDrawing();
}

}  // namespace myr::render
