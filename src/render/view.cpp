#include "render/view.h"

#include <bit>
#include <utility>

#include "core/error.h"

namespace myr::render {
namespace {

/// The compute rasteriser's guard band has to lie outside the view.
constexpr std::uint32_t kMaxSide = 16384;
constexpr std::uint32_t kLeastShadowSize = 64;
constexpr std::uint32_t kMostShadowSize = 8192;

void checkSize(const gpu::Device& device, glm::uvec2 size) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  if (size.x > limits.maxFramebufferWidth || size.y > limits.maxFramebufferHeight) {
    fail(ErrorCode::kUnsupported, "the device cannot draw {}x{} samples", size.x, size.y);
  }
}

bool isDepthFormat(VkFormat format) {
  return format >= VK_FORMAT_D16_UNORM && format <= VK_FORMAT_D32_SFLOAT_S8_UINT && format != VK_FORMAT_S8_UINT;
}

void checkOutput(const ViewShape& shape) {
  const bool attached = shape.output == Output::kAttachments;
  const bool has_depth = shape.depth_format != VK_FORMAT_UNDEFINED;
  checkArgument(!has_depth || isDepthFormat(shape.depth_format), "depth_format is not a format of depth");
  checkArgument((shape.color_format != VK_FORMAT_UNDEFINED) == attached && !isDepthFormat(shape.color_format),
                "a view has a color_format if, and only if, it draws to the host's attachments");
  if (shape.output == Output::kPicture) {
    checkArgument(!has_depth, "a view that makes a picture cannot have the host's depth buffer");
    checkArgument(shape.samples == 1 || shape.samples == 4, "a view has 1 or 4 samples, not {}", shape.samples);
    return;
  }
  checkArgument(shape.forward == attached, "this output needs the {} pipeline", attached ? "forward" : "deferred");
  checkArgument(has_depth || shape.output == Output::kGBuffer, "this output needs a depth_format");
  checkArgument(attached || (shape.samples == 1 && shape.shadow_size == 0),
                "this output has one sample, and no shadows of ours");
  checkArgument(std::has_single_bit(shape.samples) && shape.samples <= 8,
                "attachments have 1, 2, 4 or 8 samples, not {}", shape.samples);
}

}  // namespace

ViewKind ViewKind::in(std::uint32_t scene_features) const {
  constexpr std::uint32_t kShading = layout::kTexturesFeature | layout::kPaintFeature | layout::kHostShadersFeature;
  ViewKind kind = *this;
  kind.features |= scene_features & ~layout::kMotionFeature;
  if (has(layout::kGBufferFeature | layout::kDepthOnlyFeature | layout::kDebugFeature))
    kind.features &= ~layout::kBlendFeature;
  if (has(layout::kDepthOnlyFeature | layout::kDebugFeature)) kind.features &= ~kShading;
  return kind;
}

OwnAttachments::OwnAttachments(const gpu::Device& device, glm::uvec2 size, VkFormat color_format, std::uint32_t samples)
    : color(device, {{size.x, size.y}, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples},
            "colour attachment"),
      depth(device, {{size.x, size.y}, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples},
            "depth attachment") {}

void ViewShape::validate() const {
  checkOutput(*this);
  const std::uint32_t most = kMaxSide / supersampling();
  checkArgument(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most,
                "a view cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, most);
  checkArgument(shadow_size == 0 || (shadow_size >= kLeastShadowSize && shadow_size <= kMostShadowSize),
                "a shadow size must be from {} to {}, not {}", kLeastShadowSize, kMostShadowSize, shadow_size);
}

ViewKind ViewShape::kind() const {
  const auto when = [](bool holds, std::uint32_t feature) { return holds ? feature : 0; };
  const std::uint32_t features = when(forward, layout::kForwardFeature) | when(samples > 1, layout::kSamplesFeature) |
                                 when(shadow_size > 0, layout::kShadowsFeature) |
                                 when(depth_format != VK_FORMAT_UNDEFINED, layout::kHostDepthFeature) |
                                 when(output == Output::kGBuffer, layout::kGBufferFeature) |
                                 when(output == Output::kDepth, layout::kDepthOnlyFeature);
  if (forward && output == Output::kPicture) return {features, samples, kForwardColorFormat, kDepthFormat};
  return {features, forward ? samples : 1, color_format, depth_format};
}

View::View(const gpu::Device& device, const ViewShape& view_shape)
    : shape(view_shape), size(shape.size * shape.supersampling()) {
  checkSize(device, size);
  pixels = gpu::Buffer(device, pixelCount() * sizeof(std::uint64_t), gpu::Memory::kDevice, "visibility buffer");
  makePyramid(device, size, 0);
  tiles = makeTiles(device, layout::kFirstHostShader);
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  if (shape.forward &&
      (limits.framebufferColorSampleCounts & limits.sampledImageDepthSampleCounts & shape.samples) == 0) {
    fail(ErrorCode::kUnsupported, "the device cannot draw with {} samples", shape.samples);
  }
  if (shape.forward && shape.output == Output::kPicture) {
    forward_attachments = std::make_unique<OwnAttachments>(device, size, kForwardColorFormat, shape.samples);
  }
  if (shape.shadow_size > 0) cascades = std::make_shared<View>(device, shape.shadow_size);
}

View::View(const gpu::Device& device, std::uint32_t shadow_size)
    : shape{.size = glm::uvec2(shadow_size)}, size(shadow_size) {
  checkSize(device, size);
  pixels = gpu::Buffer(device, pixelCount() * layout::kCascadeCount * sizeof(float), gpu::Memory::kDevice, "cascades");
  makePyramid(device, {size.x, size.y * layout::kCascadeCount}, layout::kReceiverLevel);
}

void View::makePyramid(const gpu::Device& device, glm::uvec2 covered, std::uint32_t first_level) {
  std::uint32_t texels = 0;
  for (std::uint32_t level = first_level; level < layout::kPyramidLevels; ++level) {
    const glm::uvec2 extent = ((covered - 1U) >> (level + layout::kPyramidBaseShift)) + 1U;
    pyramid_levels[level] = {extent, std::exchange(texels, texels + (extent.x * extent.y)), 0};
  }
  pyramid = gpu::Buffer(device, std::uint64_t{texels} * sizeof(float), gpu::Memory::kDevice, "pyramid");
}

gpu::Buffer View::makeTiles(const gpu::Device& device, std::uint32_t shaders) const {
  const glm::uvec2 count = (size + layout::kShadeTile - 1U) / layout::kShadeTile;
  return {device, std::uint64_t{count.x} * count.y * shaders * sizeof(std::uint32_t), gpu::Memory::kDevice, "tiles"};
}

void View::checkTargets(const Targets& targets) const {
  checkArgument((targets.depth_attachment != VK_NULL_HANDLE) == (shape.depth_format != VK_FORMAT_UNDEFINED) &&
                    (targets.color_attachment != VK_NULL_HANDLE) == (shape.color_format != VK_FORMAT_UNDEFINED),
                "a draw has an attachment if, and only if, its view has a format for it");
  checkArgument(targets.color == VK_NULL_HANDLE || shape.output == Output::kPicture,
                "only a picture has a colour target");
  checkArgument(targets.gbuffer == Targets{}.gbuffer || shape.output == Output::kGBuffer, "the view has no G-buffer");
}

void View::provideFor(const gpu::Device& device, std::uint32_t features) {
  const bool is_deferred = (features & layout::kForwardFeature) == 0;
  if (is_deferred && (features & layout::kMobileFeature) != 0 && !id_attachments) {
    id_attachments = std::make_unique<OwnAttachments>(device, size, kIdFormat, 1);
  }
  if (is_deferred && (features & layout::kHostShadersFeature) != 0 && more_tiles.size() == 0) {
    more_tiles = makeTiles(device, layout::kShaderCount);
  }
  if (composesColors(features) && colors.size() == 0) {
    colors = gpu::Buffer(device, pixelCount() * sizeof(std::uint32_t), gpu::Memory::kDevice, "colours");
  }
  if ((features & layout::kBlendFeature) != 0 && layers.buffer.size() == 0) {
    layers = BlendedLayers(device, pixelCount(), shape.forward ? shape.samples : 1);
  }
}

std::uint32_t View::pitch() const {
  constexpr std::uint32_t kTexel = 1U << layout::kPyramidBaseShift;
  return divideRoundingUp(size.x, kTexel) * kTexel;
}

std::uint64_t View::bytes() const {  // NOLINT(misc-no-recursion): cascades have none of their own
  const auto bytesOf = [](const auto& pair) { return pair ? pair->color.bytes() + pair->depth.bytes() : 0; };
  return pixels.size() + pyramid.size() + tiles.size() + more_tiles.size() + colors.size() + layers.buffer.size() +
         bytesOf(forward_attachments) + bytesOf(id_attachments) + (cascades ? cascades->bytes() : 0);
}

}  // namespace myr::render
