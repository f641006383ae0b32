#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/timer.h"
#include "layout/view.h"
#include "render/blended_layers.h"
#include "render/cascades.h"

namespace myr::render {

constexpr VkFormat kForwardColorFormat = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkFormat kIdFormat = VK_FORMAT_R32_UINT;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

/// All that the pipelines of a draw depend on.
struct ViewKind {
  std::uint32_t features = 0;  ///< Of layout/view.h.
  std::uint32_t samples = 1;   ///< These three are of the host's attachments, or the forward pipeline's own.
  VkFormat color_format = VK_FORMAT_UNDEFINED;
  VkFormat depth_format = VK_FORMAT_UNDEFINED;

  auto operator<=>(const ViewKind&) const = default;
  [[nodiscard]] bool has(std::uint32_t any) const { return (features & any) != 0; }
  /// The same in a scene, less what this kind of view makes no use of.
  [[nodiscard]] ViewKind in(std::uint32_t scene_features) const;
};

enum class Output : std::uint8_t { kPicture, kGBuffer, kAttachments, kDepth };

struct ViewShape {
  glm::uvec2 size{0};
  bool forward = false;
  std::uint32_t samples = 1;
  std::uint32_t shadow_size = 0;  ///< 0 for no shadows.
  Output output = Output::kPicture;
  VkFormat color_format = VK_FORMAT_UNDEFINED;  ///< Both are the host's.
  VkFormat depth_format = VK_FORMAT_UNDEFINED;

  /// Fails unless some device could draw it.
  void validate() const;
  /// When it is shaded.
  [[nodiscard]] ViewKind kind() const;
  /// Pixels of the visibility buffer, along a side of one of the target's.
  [[nodiscard]] std::uint32_t supersampling() const { return samples > 1 && !forward ? 2 : 1; }
};

/// The host's images. Any may be null.
struct Targets {
  VkImageView color = VK_NULL_HANDLE;
  VkImageView depth = VK_NULL_HANDLE;
  std::array<VkImageView, layout::kIdTarget + 1> gbuffer{};
  VkImageView color_attachment = VK_NULL_HANDLE;
  VkImageView depth_attachment = VK_NULL_HANDLE;
};

/// How to draw a view in one frame.
struct ViewSettings {
  Camera camera;
  Camera lod_camera;
  Camera last_camera;  ///< Of the view's last draw.
  glm::vec2 jitter{0.0F};
  std::uint32_t max_triangles = layout::kNoTriangleCap;
  float pixel_error = 1.0F;
  /// Clusters larger than this go to the hardware: negative for all of them, layout::kInfiniteError for none.
  float hardware_pixels = layout::kInfiniteError;
  std::uint32_t mode = layout::kShadedMode;
  bool occlusion = true;
  bool prefetch = false;
  std::optional<glm::uvec2> pick;
  layout::Lighting lighting{};
  ShadowRange shadow_range;
  Targets targets;
};

/// Of the latest draw that the GPU has finished.
struct ViewStats {
  std::uint64_t frame = 0;
  std::uint64_t uploads_seen = 0;
  layout::ViewTotals totals{};
  std::uint32_t draw_calls = 0;
  bool complete = false;  ///< No asset was still loading, and nothing stood in for more detail.
  std::vector<gpu::PassTime> passes;
};

/// The answer to the latest pick that the GPU has finished.
struct PickAnswer {
  std::uint64_t frame = 0;
  std::uint32_t batch = 0;  ///< Of the changes that the frame had seen.
  glm::dvec3 eye{0.0};
  layout::Pick pick{};
};

struct OwnAttachments {
  OwnAttachments(const gpu::Device& device, glm::uvec2 size, VkFormat color_format, std::uint32_t samples);

  gpu::Image color;
  gpu::Image depth;
};

/// What a view keeps from one frame to the next.
struct View {
  View(const gpu::Device& device, const ViewShape& view_shape);
  /// The cascades of another view.
  View(const gpu::Device& device, std::uint32_t shadow_size);

  /// Fails unless they are what its shape calls for.
  void checkTargets(const Targets& targets) const;
  /// Makes what only some scenes and modes need, once one does.
  void provideFor(const gpu::Device& device, std::uint32_t features);

  [[nodiscard]] std::uint32_t pitch() const;
  [[nodiscard]] std::uint64_t pixelCount() const { return std::uint64_t{pitch()} * size.y; }
  [[nodiscard]] std::uint64_t bytes() const;

  ViewShape shape;
  glm::uvec2 size;                                                  ///< Of the visibility buffer, or of one cascade.
  std::array<glm::uvec4, layout::kPyramidLevels> pyramid_levels{};  ///< As in layout::ViewConstants, like the buffers.
  gpu::Buffer pixels;
  gpu::Buffer pyramid;
  gpu::Buffer tiles;
  gpu::Buffer more_tiles;  ///< In place of those, once the host has shaders. Barriers still go by the first.
  gpu::Buffer colors;
  BlendedLayers layers;
  std::unique_ptr<OwnAttachments> forward_attachments;
  std::unique_ptr<OwnAttachments> id_attachments;  ///< On the mobile tier.
  gpu::Tracked attachment_memory;                  ///< Of all those, and of the host's.
  std::shared_ptr<View> cascades;

  std::optional<Camera> pyramid_camera;  ///< Whose depth the pyramid holds.
  std::optional<ViewSettings> last_settings;
  bool is_moving = false;  ///< Whether its camera differs from the last draw's.
  std::uint32_t moving_frames = 0;
  ViewStats stats;
  PickAnswer picked;

 private:
  [[nodiscard]] gpu::Buffer makeTiles(const gpu::Device& device, std::uint32_t shaders) const;
  void makePyramid(const gpu::Device& device, glm::uvec2 covered, std::uint32_t first_level);
};

/// Whether a deferred view's shaded pixels are combined by a pass of their own, or go straight to the target.
constexpr bool composesColors(std::uint32_t features) {
  return (features & (layout::kHostDepthFeature | layout::kForwardFeature)) == 0 &&
         (features & (layout::kBlendFeature | layout::kSamplesFeature | layout::kOverdrawFeature)) != 0;
}

}  // namespace myr::render
