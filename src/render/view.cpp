#include "render/view.h"

#include <algorithm>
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

}  // namespace

void ViewShape::validate() const {
  checkArgument(samples == 1 || samples == 4, "a view has 1 or 4 samples, not {}", samples);
  const std::uint32_t most = kMaxSide / supersampling();
  checkArgument(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most,
                "a view cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, most);
  checkArgument(shadow_size == 0 || (shadow_size >= kLeastShadowSize && shadow_size <= kMostShadowSize),
                "a shadow size must be from {} to {}, not {}", kLeastShadowSize, kMostShadowSize, shadow_size);
}

std::uint32_t ViewShape::features() const {
  return (forward ? layout::kForwardFeature : 0) | (samples > 1 ? layout::kSamplesFeature : 0) |
         (shadow_size > 0 ? layout::kShadowsFeature : 0);
}

View::View(const gpu::Device& device, const ViewShape& view_shape)
    : shape(view_shape), size(shape.size * shape.supersampling()) {
  checkSize(device, size);
  pixels = gpu::Buffer(device, pixelCount() * sizeof(std::uint64_t), gpu::Memory::kDevice, "visibility buffer");
  makePyramid(device, size, 0);
  const std::uint64_t listed = std::uint64_t{tileCount().x} * tileCount().y * layout::kShaderCount;
  tiles = gpu::Buffer(device, listed * sizeof(std::uint32_t), gpu::Memory::kDevice, "tiles");
  if (shape.forward) {
    const auto attach = [&](VkFormat format, VkImageUsageFlags usage, const char* name) {
      return std::make_unique<gpu::Image>(device, gpu::ImageShape{{size.x, size.y}, format, usage, shape.samples},
                                          name);
    };
    color_attachment = attach(kForwardColorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, "forward colour");
    depth_attachment = attach(kForwardDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, "forward depth");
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

void View::provideFor(const gpu::Device& device, std::uint32_t features) {
  if (isComposed(features) && colors.size() == 0) {
    colors = gpu::Buffer(device, pixelCount() * sizeof(std::uint32_t), gpu::Memory::kDevice, "colours");
  }
  if ((features & layout::kBlendFeature) != 0 && layers.size() == 0) {
    layers = gpu::Buffer(device, pixels.size() * layout::kBlendLayers, gpu::Memory::kDevice, "blended layers");
  }
}

std::uint32_t View::pitch() const {
  constexpr std::uint32_t kTexel = 1U << layout::kPyramidBaseShift;
  return divideRoundingUp(size.x, kTexel) * kTexel;
}

std::uint64_t View::bytes() const {  // NOLINT(misc-no-recursion): cascades have none of their own
  return pixels.size() + pyramid.size() + tiles.size() + colors.size() + layers.size() +
         (shape.forward ? color_attachment->bytes() + depth_attachment->bytes() : 0) +
         (cascades ? cascades->bytes() : 0);
}

}  // namespace myr::render
