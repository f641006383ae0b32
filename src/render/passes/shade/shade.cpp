#include "render/passes/shade/shade.h"

namespace myr::render {
namespace {

constexpr auto kShadeCode = std::to_array<std::uint32_t>({
#include "shade.comp.inc"
});
constexpr auto kExportDepthCode = std::to_array<std::uint32_t>({
#include "export_depth.comp.inc"
});

}  // namespace

ShadePass::ShadePass(const gpu::Pipelines& pipelines)
    : shade_(pipelines.compute(kShadeCode, "shade")),
      export_depth_(pipelines.compute(kExportDepthCode, "export depth")) {}

void ShadePass::record(const ViewContext& context) const {
  gpu::Commands& commands = *context.commands;
  SceneBuffers& scene = *context.scene;
  commands.use({{&scene.constants, gpu::kComputeRead},
                {&scene.instances, gpu::kComputeRead},
                {&scene.pool, gpu::kComputeRead},
                {&scene.work, gpu::kComputeRead},
                {&context.view->pixels, gpu::kComputeRead}});
  const glm::uvec2 tiles = (context.constants->size + layout::kShadeTile - 1U) / layout::kShadeTile;
  if (context.settings->color != VK_NULL_HANDLE) commands.dispatch(shade_, tiles.x, tiles.y);
  if (context.settings->depth != VK_NULL_HANDLE) commands.dispatch(export_depth_, tiles.x, tiles.y);
}

}  // namespace myr::render
