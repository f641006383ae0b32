#include "render/views/view.h"

#include <algorithm>

namespace myr::render {
namespace {

/// Four halves.
constexpr std::uint64_t kLightBytes = sizeof(glm::uvec2);

/// Bounds the memory that only a traversal needs. A larger one would be no faster: these fill any GPU many times over.
std::uint32_t mostAtOnce(const ViewShape& shape) {
  constexpr std::uint32_t kMostPixels = 1U << 25U;
  constexpr std::uint32_t kMostTexelsOfACascade = 1U << 24U;
  if (shape.output == Output::kAttachments) return 1;  // the host's have no layers
  const std::uint32_t by_pixels = kMostPixels / VisibilityBuffer::paddedPixels(shape.size * shape.supersampling());
  const std::uint32_t by_texels = kMostTexelsOfACascade / std::max(shape.shadow_size * shape.shadow_size, 1U);
  return std::clamp(std::min(by_pixels, by_texels), 1U, shape.count);
}

gpu::ImageShape layered(glm::uvec2 size, VkFormat format, VkImageUsageFlags usage, std::uint32_t samples,
                        std::uint32_t layers) {
  return {{size.x, size.y}, format, usage, samples, layers, VK_IMAGE_VIEW_TYPE_2D_ARRAY};
}

}  // namespace

OwnAttachments::OwnAttachments(const gpu::Device& device, glm::uvec2 size, VkFormat color_format, std::uint32_t samples,
                               std::uint32_t layers)
    : color(device, layered(size, color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, samples, layers),
            "colour attachment"),
      depth(device, layered(size, kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples, layers),
            "depth attachment") {}

View::View(const gpu::Device& device, const ViewShape& view_shape)
    : shape(view_shape),
      visibility(device, shape.size * shape.supersampling(), shape.count, sizeof(std::uint64_t), 0,
                 "visibility buffer"),
      most_at_once(mostAtOnce(shape)),
      tiles(makeTiles(device, layout::kFirstHostShader)),
      pasts(shape.count) {
  if (shape.count > 1) views = {device, most_at_once * sizeof(layout::View), gpu::Memory::kDevice, "views"};
  if (shape.forward && shape.output == Output::kPicture)
    forward_attachments = makeAttachments(device, kForwardColorFormat, shape.samples);
  if (shape.shadow_size > 0) shadows = std::make_unique<ShadowMaps>(device, shape.shadow_size, most_at_once);
  if (shape.has_occlusion || (shape.has_soft_shadows && shape.output != Output::kBlended)) {
    const std::uint64_t words =
        std::uint64_t{VisibilityBuffer::paddedPixels(visibility.size)} * layout::kScreenShadePlanes;
    screen_shade = {device, words * shape.count * sizeof(std::uint32_t), gpu::Memory::kDevice, "screen shade"};
  }
  if (!shape.has_history) return;
  const std::uint64_t plane_bytes = kLightBytes * shape.size.x * shape.size.y;
  history = {device, 2 * plane_bytes * shape.count, gpu::Memory::kDevice, "history"};
  motion = {device, history.size(), gpu::Memory::kDevice, "motion"};
  resolved = {device, plane_bytes * most_at_once, gpu::Memory::kDevice, "resolved light"};
}

std::uint64_t View::tileCount() const {
  const glm::u64vec2 count = (visibility.size + layout::kShadeTile - 1U) / layout::kShadeTile;
  return count.x * count.y * most_at_once;
}

gpu::Buffer View::makeTiles(const gpu::Device& device, std::uint32_t shaders) const {
  return {device, tileCount() * shaders * sizeof(std::uint32_t), gpu::Memory::kDevice, "tiles"};
}

std::unique_ptr<OwnAttachments> View::makeAttachments(const gpu::Device& device, VkFormat color_format,
                                                      std::uint32_t samples) const {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  const std::uint32_t count =
      device.has_output_layer ? std::min({most_at_once, limits.maxFramebufferLayers, limits.maxImageArrayLayers}) : 1;
  return std::make_unique<OwnAttachments>(device, visibility.size, color_format, samples, count);
}

void View::provideFor(const gpu::Device& device, const ViewKind& kind) {
  const std::uint64_t pixels = std::uint64_t{VisibilityBuffer::paddedPixels(visibility.size)} * most_at_once;
  const bool is_deferred = !kind.has(layout::kViewForward);
  if (is_deferred && kind.hasAttachments() && !id_attachments) id_attachments = makeAttachments(device, kIdFormat, 1);
  if (is_deferred && kind.has(layout::kSceneHostShaders) && more_tiles.size() == 0)
    more_tiles = makeTiles(device, layout::kShaderCount);
  if (kind.has(layout::kViewClipped) && clip_planes.size() == 0) {
    const std::uint64_t each = sizeof(glm::vec4) * layout::kMaxClipPlanes * (1 + layout::kCascadeCount);
    clip_planes = {device, each * most_at_once, gpu::Memory::kDevice, "clip planes"};
  }
  if (kind.has(layout::kViewCapped) && shape.count == 1 && cap_error.size() == 0) {
    cap_error = {device, sizeof(float), gpu::Memory::kMapped, "error of the cap"};
    std::ranges::fill(cap_error.mapped(), std::byte{0});
  }
  if (kind.composesColors() && colors.size() == 0)
    colors = {device, pixels * kLightBytes, gpu::Memory::kDevice, "colours"};
  const bool sees_backdrop = shape.output == Output::kPicture || shape.samples_host_color;
  if (kind.drawsGlass() && sees_backdrop && backdrop.size() == 0) {
    const std::uint64_t texels = layout::firstBackdropTexel(visibility.size, layout::kBackdropLevels);
    backdrop = {device, texels * most_at_once * kLightBytes, gpu::Memory::kDevice, "backdrop"};
  }
  if (kind.has(layout::kSceneBlend) && layers.buffer.size() == 0) {
    layers =
        BlendedLayers(device, pixels, tileCount(), shape.forward ? shape.samples : 1, kind.has(layout::kSceneShaping));
  }
}

OwnAttachments* View::attachmentsFor(const ViewKind& kind) const {
  if (!kind.hasAttachments()) return nullptr;
  return (kind.has(layout::kViewForward) ? forward_attachments : id_attachments).get();
}

std::uint64_t View::bytes() const {
  std::uint64_t sum = visibility.bytes() + (shadows ? shadows->bytes() : 0);
  for (const gpu::Buffer* buffer : {&history, &motion, &screen_shade, &backdrop, &views, &clip_planes, &tiles,
                                    &more_tiles, &colors, &resolved, &layers.buffer})
    sum += buffer->size();
  for (const OwnAttachments* own : {forward_attachments.get(), id_attachments.get()})
    sum += own != nullptr ? own->color.bytes() + own->depth.bytes() : 0;
  return sum;
}

}  // namespace myr::render
