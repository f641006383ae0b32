#include "render/passes/raster/raster.h"

namespace myr::render {
namespace {

constexpr auto kComputeCode = std::to_array<std::uint32_t>({
#include "raster.comp.inc"
});
constexpr auto kTinyCode = std::to_array<std::uint32_t>({
#include "raster_tiny.comp.inc"
});
constexpr auto kImpostorsCode = std::to_array<std::uint32_t>({
#include "raster_impostors.comp.inc"
});
constexpr auto kVertexCode = std::to_array<std::uint32_t>({
#include "raster.vert.inc"
});
constexpr auto kFragmentCode = std::to_array<std::uint32_t>({
#include "raster.frag.inc"
});

constexpr auto kMeshCode = std::to_array<std::uint32_t>({
#include "raster.mesh.inc"
});
constexpr auto kMeshFragmentCode = std::to_array<std::uint32_t>({
#include "raster_mesh.frag.inc"
});

}  // namespace

RasterPass::RasterPass(gpu::Pipelines& pipelines, std::uint32_t features) {
  if ((features & layout::kHardwareFeatures) != 0) return;
  const std::uint32_t solid = features & (layout::kVertexFeatures | layout::kCastingFeature | layout::kOverdrawFeature);
  const std::uint32_t any = solid | (features & layout::kAlphaFeatures);
  const auto inCompute = [&](std::uint32_t bin, gpu::SpirV code, const char* name, std::uint32_t seen) {
    bins_[bin] = pipelines.compute(code, name, {bin, seen});
  };
  const auto inHardware = [&](std::uint32_t bin, VkCullModeFlags cull, const char* name, std::uint32_t seen) {
    const gpu::Specialization constants{cull == VK_CULL_MODE_NONE ? bin + layout::kMixedVariant : bin, seen};
    bins_[bin] =
        layout::drawsMeshes(features)
            ? pipelines.graphics(kMeshCode, kMeshFragmentCode, {.cull = cull, .from_meshes = true}, name, constants)
            : pipelines.graphics(kVertexCode, kFragmentCode, {.cull = cull}, name, constants);
  };
  inCompute(layout::kTinyBin, kTinyCode, "raster tiny", solid);
  inCompute(layout::kSmallBin, kComputeCode, "raster small", solid);
  inCompute(layout::kLargeBin, kComputeCode, "raster large", any);
  if (any != solid) inCompute(layout::kCutoutBin, kComputeCode, "raster cutouts", any);
  inHardware(layout::kOneSidedBin, VK_CULL_MODE_BACK_BIT, "raster one-sided", solid);
  inHardware(layout::kTwoSidedBin, VK_CULL_MODE_NONE, "raster two-sided", any);
  if ((features & layout::kImpostorsFeature) != 0)
    impostors_ = pipelines.compute(kImpostorsCode, "raster impostors", {.features = solid});
}

std::uint32_t RasterPass::record(const ViewContext& context, std::uint32_t phase) const {
  gpu::Commands& commands = *context.commands;
  View& view = *context.view;
  // What spills past a cap is drawn in compute, whichever rasteriser was asked for.
  const bool in_compute = context.constants.hardware_pixels >= 0.0F || context.has(layout::kCappedFeature);
  const bool in_hardware = context.constants.hardware_pixels < layout::kInfiniteError;
  const gpu::Access write = in_hardware ? gpu::kComputeWrite | gpu::kDrawWrite : gpu::kComputeWrite;
  context.use(in_hardware ? gpu::kComputeRead | gpu::kDrawRead : gpu::kComputeRead,
              {{&view.pixels, write}, {&view.colors, write}, {&view.layers.buffer, write}});
  commands.push(layout::PassArguments{.phase = phase});

  std::uint32_t calls = 0;
  // Large clusters go first: each takes longest, and the small ones fill in around them.
  for (const std::uint32_t bin : {layout::kLargeBin, layout::kSmallBin, layout::kTinyBin, layout::kCutoutBin}) {
    if (!in_compute || bins_[bin] == VK_NULL_HANDLE) continue;
    context.dispatchQueue(bins_[bin], layout::binQueue(phase, bin));
    ++calls;
  }
  if (impostors_ != VK_NULL_HANDLE) {
    context.dispatchQueue(impostors_, layout::impostorQueue(phase));
    ++calls;
  }
  if (in_hardware) {
    commands.beginDrawing({.size = {view.size.x, view.size.y}});
    for (const std::uint32_t bin : {layout::kOneSidedBin, layout::kTwoSidedBin}) {
      calls += context.drawQueue(bins_[bin], layout::binQueue(phase, bin));
    }
    commands.endDrawing();
  }
  return calls;
}

}  // namespace myr::render
