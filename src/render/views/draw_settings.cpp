#include "render/views/draw_settings.h"

#include <algorithm>

#include "core/error.h"

namespace myr::render {
namespace {

void checkTargets(const Targets& targets, const ViewShape& shape, bool is_shaded) {
  checkArgument((targets.depth_attachment != VK_NULL_HANDLE) == (shape.depth_format != VK_FORMAT_UNDEFINED) &&
                    (targets.color_attachment != VK_NULL_HANDLE) == (shape.color_format != VK_FORMAT_UNDEFINED),
                "a draw has an attachment if, and only if, its view has a format for it");
  const bool is_picture = shape.output == Output::kPicture;
  checkArgument(!targets.hasPicture() || is_picture, "only a picture has a colour target");
  if (!targets.hasGBuffer() || shape.output == Output::kGBuffer) return;
  checkArgument(is_picture, "the view has no G-buffer");
  checkArgument(!shape.forward && is_shaded, "a picture has a G-buffer only if it is deferred and shaded");
  checkArgument(!targets.has(layout::kEmissiveTarget), "a picture's G-buffer has no emissive image");
}

}  // namespace

std::uint32_t Targets::mask() const {
  std::uint32_t bits = 0;
  for (std::uint32_t target = 0; target < layout::kTargetCount; ++target) bits |= has(target) ? 1U << target : 0;
  return bits;
}

layout::ViewFeatures DrawSettings::options() const {
  const auto isClipped = [](const Shot& shot) { return !shot.aim.clip_planes.empty() || shot.aim.camera.isOblique(); };
  return onlyIf(cut.mode != layout::kShadedMode, layout::kViewDebug) |
         onlyIf(cut.mode == layout::kOverdrawMode, layout::kViewOverdraw) |
         onlyIf(look.channel != layout::kNoChannel, layout::kViewChannels) |
         onlyIf(pick.has_value(), layout::kViewPick) |
         onlyIf(cut.max_triangles != layout::kNoTriangleCap, layout::kViewCapped) |
         onlyIf(cut.prefetch != 0, layout::kViewPrefetch) | onlyIf(targets.hasGBuffer(), layout::kViewGBuffer) |
         onlyIf(targets.has(layout::kDepthTarget), layout::kViewDepthTarget) |
         onlyIf(std::ranges::any_of(shots, isClipped), layout::kViewClipped);
}

void DrawSettings::validate(const ViewShape& shape) const {
  const bool is_shaded = cut.mode == layout::kShadedMode;
  checkArgument((is_shaded && look.channel == layout::kNoChannel) || shape.output == Output::kPicture,
                "only a picture has debug modes");
  checkArgument(look.lighting.background != layout::kTransparentBackground || !shape.has_history,
                "a view with temporal anti-aliasing cannot have a transparent background");
  if (pick) checkArgument(grid.viewAt(*pick) - first_view < shots.size(), "the pixel to pick is outside the view");
  if (cut.prefetch == 0) checkTargets(targets, shape, is_shaded);
  if (shape.depth_format == VK_FORMAT_UNDEFINED) return;
  const auto reversed =
      std::ranges::count_if(shots, [](const Shot& shot) { return shot.aim.camera.host_depth.x > 0.0; });
  checkArgument(reversed == 0 || reversed == std::ssize(shots),
                "cameras that share a depth attachment must all have reversed depth, or none");
}

}  // namespace myr::render
