#include "render/passes/raster/raster.h"

namespace myr::render {
namespace {

constexpr auto kComputeCode = std::to_array<std::uint32_t>({
#include "raster.comp.inc"
});
constexpr auto kTinyCode = std::to_array<std::uint32_t>({
#include "raster_tiny.comp.inc"
});
constexpr auto kVertexCode = std::to_array<std::uint32_t>({
#include "raster.vert.inc"
});
constexpr auto kFragmentCode = std::to_array<std::uint32_t>({
#include "raster.frag.inc"
});

}  // namespace

RasterPass::RasterPass(const gpu::Pipelines& pipelines)
    : tiny_(pipelines.compute(kTinyCode, "raster tiny")),
      small_(pipelines.compute(kComputeCode, "raster small", layout::kSmallBin)),
      large_(pipelines.compute(kComputeCode, "raster large", layout::kLargeBin)),
      one_sided_(pipelines.graphics(kVertexCode, kFragmentCode, VK_CULL_MODE_BACK_BIT, "raster one-sided",
                                    layout::kOneSidedBin)),
      two_sided_(pipelines.graphics(kVertexCode, kFragmentCode, VK_CULL_MODE_NONE, "raster two-sided",
                                    layout::kTwoSidedBin)) {}

std::uint32_t RasterPass::record(const ViewContext& context, std::uint32_t phase) const {
  gpu::Commands& commands = *context.commands;
  SceneBuffers& scene = *context.scene;
  const bool in_compute = context.constants->hardware_pixels >= 0.0F;
  const bool in_hardware = context.constants->hardware_pixels < layout::kInfiniteError;
  const gpu::Access read = in_hardware ? gpu::kComputeRead | gpu::kDrawRead : gpu::kComputeRead;
  const gpu::Access write = in_hardware ? gpu::kComputeWrite | gpu::kDrawWrite : gpu::kComputeWrite;
  commands.use({{&scene.constants, read},
                {&scene.instances, read},
                {&scene.pool, read},
                {&scene.work, read},
                {&scene.counters, read | gpu::kIndirect},
                {&context.view->pixels, write}});
  commands.push(layout::PassArguments{.phase = phase});

  std::uint32_t calls = 0;
  if (in_compute) {
    // Large clusters go first: each takes longest, and the small ones fill in around them.
    context.dispatchQueue(large_, layout::binQueue(phase, layout::kLargeBin));
    context.dispatchQueue(small_, layout::binQueue(phase, layout::kSmallBin));
    context.dispatchQueue(tiny_, layout::binQueue(phase, layout::kTinyBin));
    calls += 3;
  }
  if (in_hardware) {
    commands.beginDrawing({context.constants->size.x, context.constants->size.y});
    context.drawQueue(one_sided_, layout::binQueue(phase, layout::kOneSidedBin));
    context.drawQueue(two_sided_, layout::binQueue(phase, layout::kTwoSidedBin));
    commands.endDrawing();
    calls += 2;
  }
  return calls;
}

}  // namespace myr::render
