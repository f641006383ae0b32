#include "render/views/view_shape.h"

#include <algorithm>
#include <bit>

#include "core/error.h"

namespace myr::render {
namespace {

/// The compute rasteriser's guard band has to lie outside the view.
constexpr std::uint32_t kMaxSide = 16384;
/// Of a batch: as many as the largest single view has.
constexpr std::uint64_t kMaxSamples = std::uint64_t{kMaxSide} * kMaxSide;
constexpr std::uint32_t kLeastShadowSize = 64;
constexpr std::uint32_t kMostShadowSize = 8192;

bool isDepthFormat(VkFormat format) {
  return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT && format != VK_FORMAT_S8_UINT;
}

void checkOutput(const ViewShape& shape) {
  const bool attached = shape.output == Output::kAttachments;
  const bool blends = shape.output == Output::kBlended;
  const bool has_depth = shape.depth_format != VK_FORMAT_UNDEFINED;
  checkArgument(!has_depth || isDepthFormat(shape.depth_format), "depth_format is not a format of depth");
  checkArgument(
      (shape.color_format != VK_FORMAT_UNDEFINED) == (attached || blends) && !isDepthFormat(shape.color_format),
      "a view has a color_format if, and only if, it draws to the host's attachments");
  checkArgument(!shape.samples_host_color || attached || blends, "this output has no colour attachment to sample");
  checkArgument(!shape.has_soft_shadows || shape.shadow_size > 0, "soft shadows need a shadow_size");
  if (shape.output == Output::kPicture) {
    checkArgument(!has_depth, "a view that makes a picture cannot have the host's depth buffer");
    checkArgument(shape.samples == 1 || shape.samples == 4, "a view has 1 or 4 samples, not {}", shape.samples);
    return;
  }
  checkArgument(!shape.has_history, "only a picture has temporal anti-aliasing");
  checkArgument(!shape.has_occlusion || attached || shape.output == Output::kGBuffer,
                "this output has no ambient occlusion");
  checkArgument(shape.forward == attached, "this output needs the {} pipeline", attached ? "forward" : "deferred");
  checkArgument(has_depth || !(attached || blends), "this output needs a depth_format");
  checkArgument(attached || shape.samples == 1, "this output has one sample");
  checkArgument(attached || blends || shape.shadow_size == 0, "this output has no shadows of ours");
  checkArgument(std::has_single_bit(shape.samples) && shape.samples <= 8,
                "attachments have 1, 2, 4 or 8 samples, not {}", shape.samples);
}

}  // namespace

void ViewShape::validate() const {
  checkOutput(*this);
  const std::uint32_t most = kMaxSide / supersampling();
  checkArgument(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most,
                "a view cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, most);
  checkArgument(shadow_size == 0 || (shadow_size >= kLeastShadowSize && shadow_size <= kMostShadowSize),
                "a shadow size must be from {} to {}, not {}", kLeastShadowSize, kMostShadowSize, shadow_size);
  checkArgument(count <= kMaxViews, "a batch of {} views is past MYR_MAX_VIEWS, which is {}", count, kMaxViews);
  checkArgument(rows <= count, "a batch of {} views cannot have {} rows", count, rows);
  const glm::u64vec2 sampled = size * supersampling();
  checkArgument(sampled.x * sampled.y * count <= kMaxSamples,
                "{} views of {}x{} samples are past the limit of {} samples in a batch", count, sampled.x, sampled.y,
                kMaxSamples);
}

void ViewShape::checkLimits(const VkPhysicalDeviceLimits& limits) const {
  const auto check = [](const char* what, glm::uvec2 wanted, glm::uvec2 most, const char* limit) {
    if (glm::all(glm::lessThanEqual(wanted, most))) return;
    fail(ErrorCode::kUnsupported, "{} of {}x{} are past the device's {}, {}x{}", what, wanted.x, wanted.y, limit,
         most.x, most.y);
  };
  const glm::uvec2 framebuffer(limits.maxFramebufferWidth, limits.maxFramebufferHeight);
  check("samples", size * supersampling(), framebuffer, "maxFramebufferWidth and Height");
  check("cascades", glm::uvec2(shadow_size), framebuffer, "maxFramebufferWidth and Height");
  check(count > 1 ? "targets, which `rows` shapes," : "targets", fullGrid().extent(),
        glm::uvec2(limits.maxImageDimension2D), "maxImageDimension2D");
  if (depth_format != VK_FORMAT_UNDEFINED)
    check("attachments", fullGrid().extent(), framebuffer, "maxFramebufferWidth and Height");
  if (forward && (limits.framebufferColorSampleCounts & limits.sampledImageDepthSampleCounts & samples) == 0) {
    fail(ErrorCode::kUnsupported, "the device cannot draw with {} samples", samples);
  }
}

ViewKind ViewShape::kind(layout::DeviceFeatures device) const {
  const layout::ViewFeatures view =
      onlyIf(count > 1, layout::kViewBatched) | onlyIf(forward, layout::kViewForward) |
      onlyIf(samples > 1, layout::kViewSamples) | onlyIf(shadow_size > 0, layout::kViewShadows) |
      onlyIf(has_occlusion, layout::kViewOcclusion) | onlyIf(has_soft_shadows, layout::kViewSoftShadows) |
      onlyIf(has_history, layout::kViewHistory) | onlyIf(depth_format != VK_FORMAT_UNDEFINED, layout::kViewHostDepth) |
      onlyIf(output == Output::kGBuffer, layout::kViewGBuffer | layout::kViewUnlit) |
      onlyIf(output == Output::kDepth, layout::kViewDepthOnly) |
      onlyIf(output == Output::kBlended, layout::kViewBlendedOnly);
  if (forward && output == Output::kPicture) return {{}, view, device, samples, kForwardColorFormat, kDepthFormat};
  return {{}, view, device, forward ? samples : 1, color_format, depth_format};
}

std::uint64_t ViewGrid::viewAt(glm::uvec2 pixel) const {
  if (glm::any(glm::lessThan(pixel, origin))) return count;
  const glm::u64vec2 cell = (pixel - origin) / size;
  return cell.y < rows ? (cell.x * rows) + cell.y : count;
}

}  // namespace myr::render
