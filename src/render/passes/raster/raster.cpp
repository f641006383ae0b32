#include "render/passes/raster/raster.h"

namespace myr::render {
namespace {

constexpr auto kRasterSmallCode = std::to_array<std::uint32_t>({
#include "raster_small.comp.inc"
});
constexpr auto kRasterCutoutsCode = std::to_array<std::uint32_t>({
#include "raster_cutouts.comp.inc"
});
constexpr auto kRasterClippedCode = std::to_array<std::uint32_t>({
#include "raster_clipped.comp.inc"
});
constexpr auto kRasterTinyCode = std::to_array<std::uint32_t>({
#include "raster_tiny.comp.inc"
});
constexpr auto kRasterLargeCode = std::to_array<std::uint32_t>({
#include "raster_large.comp.inc"
});
constexpr auto kRasterImpostorsCode = std::to_array<std::uint32_t>({
#include "raster_impostors.comp.inc"
});

}  // namespace

RasterPass::RasterPass(gpu::Pipelines& pipelines, const ViewKind& kind) {
  if (kind.has(layout::kViewHardwareOnly)) return;
  const auto makeBin = [&](std::uint32_t bin, gpu::SpirV code, const char* name, bool cuts_out) {
    bins_[bin] = pipelines.compute(code, name,
                                   kind.seeing(layout::kSceneVertices | onlyIf(cuts_out, layout::kSceneOpacity),
                                               layout::kViewOverdraw | onlyIf(cuts_out, layout::kViewClipped)));
  };
  makeBin(layout::kTinyBin, kRasterTinyCode, "raster tiny", false);
  makeBin(layout::kSmallBin, kRasterSmallCode, "raster small", false);
  makeBin(layout::kLargeBin, kRasterClippedCode, "raster clipped", true);
  if (kind.cutsOut()) makeBin(layout::kCutoutBin, kRasterCutoutsCode, "raster cutouts", true);
  constexpr layout::ViewFeatures kViewLarge = layout::kViewOverdraw | layout::kViewClipped;
  large_solids_ = pipelines.compute(kRasterLargeCode, "raster large triangles", kind.seeing({}, kViewLarge));
  if (kind.has(layout::kSceneCutouts)) {
    large_cutouts_ =
        pipelines.compute(kRasterLargeCode, "raster large cutouts", kind.seeing(layout::kSceneOpacity, kViewLarge));
  }
  if (kind.has(layout::kSceneImpostors)) {
    impostors_ = pipelines.compute(kRasterImpostorsCode, "raster impostors",
                                   kind.seeing(layout::kSceneVertices, layout::kViewOverdraw));
  }
}

std::uint32_t RasterPass::record(const Traversal& traversal, std::uint32_t phase) const {
  View& view = *traversal.view;
  const float hardware_pixels = traversal.constants.cut.hardware_pixels;
  // What spills past a cap is drawn in compute, whichever rasteriser was asked for.
  const bool in_compute = hardware_pixels >= 0.0F || traversal.has(layout::kViewCapped);
  const bool in_hardware = usesHardware(traversal.kind, traversal.constants.cut);
  const gpu::Access write = in_hardware ? gpu::kComputeWrite | gpu::kDrawWrite : gpu::kComputeWrite;
  const gpu::Commands::Uses drawn{
      {&traversal.visibility->pixels, write}, {&view.colors, write}, {&view.layers.buffer, write}};
  traversal.commands->push(layout::PassArguments{.phase = phase});

  std::uint32_t calls = 0;
  const auto dispatch = [&](VkPipeline pipeline, std::uint32_t queue) {
    if (pipeline == VK_NULL_HANDLE) return;
    traversal.dispatchQueue(pipeline, queue);
    ++calls;
  };
  if (in_compute) {
    traversal.use(gpu::kComputeRead, {{&traversal.visibility->pixels, gpu::kComputeWrite},
                                      {&view.colors, gpu::kComputeWrite},
                                      {&view.layers.buffer, gpu::kComputeWrite},
                                      {&traversal.scene->scratch, gpu::kComputeWrite},
                                      {&traversal.buffers->counters, gpu::kComputeWrite | gpu::kIndirect}});
    for (const std::uint32_t bin : {layout::kLargeBin, layout::kSmallBin, layout::kTinyBin, layout::kCutoutBin})
      dispatch(bins_[bin], layout::binQueue(phase, bin));
  }
  traversal.use(in_hardware ? gpu::kComputeRead | gpu::kDrawRead : gpu::kComputeRead, drawn);
  if (in_compute) {
    dispatch(large_solids_, layout::largeTriangleQueue(phase, false));
    dispatch(large_cutouts_, layout::largeTriangleQueue(phase, true));
  }
  dispatch(impostors_, layout::impostorQueue(phase));
  return calls;
}

}  // namespace myr::render
