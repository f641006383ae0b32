#include "render/passes/raster/raster.h"

namespace myr::render {
namespace {

constexpr auto kRasterCode = std::to_array<std::uint32_t>({
#include "raster.comp.inc"
});
constexpr auto kRasterTinyCode = std::to_array<std::uint32_t>({
#include "raster_tiny.comp.inc"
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
                                               layout::kViewOverdraw | onlyIf(cuts_out, layout::kViewClipped), bin));
  };
  makeBin(layout::kTinyBin, kRasterTinyCode, "raster tiny", false);
  makeBin(layout::kSmallBin, kRasterCode, "raster small", false);
  makeBin(layout::kLargeBin, kRasterCode, "raster large", true);
  if (kind.cutsOut()) makeBin(layout::kCutoutBin, kRasterCode, "raster cutouts", true);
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
  traversal.use(in_hardware ? gpu::kComputeRead | gpu::kDrawRead : gpu::kComputeRead,
                {{&traversal.visibility->pixels, write}, {&view.colors, write}, {&view.layers.buffer, write}});
  traversal.commands->push(layout::PassArguments{.phase = phase});

  std::uint32_t calls = 0;
  // Large clusters go first: each takes longest, and the small ones fill in around them.
  for (const std::uint32_t bin : {layout::kLargeBin, layout::kSmallBin, layout::kTinyBin, layout::kCutoutBin}) {
    if (!in_compute || bins_[bin] == VK_NULL_HANDLE) continue;
    traversal.dispatchQueue(bins_[bin], layout::binQueue(phase, bin));
    ++calls;
  }
  if (impostors_ != VK_NULL_HANDLE) {
    traversal.dispatchQueue(impostors_, layout::impostorQueue(phase));
    ++calls;
  }
  return calls;
}

}  // namespace myr::render
