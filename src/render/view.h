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
#include "render/cascades.h"

namespace myr::render {

constexpr VkFormat kForwardColorFormat = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkFormat kForwardDepthFormat = VK_FORMAT_D32_SFLOAT;

struct ViewShape {
  glm::uvec2 size{0};
  bool forward = false;
  std::uint32_t samples = 1;
  std::uint32_t shadow_size = 0;  ///< 0 for no shadows.

  /// Fails unless some device could draw it.
  void validate() const;
  /// Those of layout/view.h that it has when it is shaded.
  [[nodiscard]] std::uint32_t features() const;
  /// Pixels of the visibility buffer, along a side of one of the target's.
  [[nodiscard]] std::uint32_t supersampling() const { return samples > 1 && !forward ? 2 : 1; }
};

/// How to draw a view in one frame.
struct ViewSettings {
  Camera camera;
  Camera lod_camera;
  float pixel_error = 1.0F;
  /// Clusters larger than this go to the hardware: negative for all of them, layout::kInfiniteError for none.
  float hardware_pixels = layout::kInfiniteError;
  std::uint32_t mode = layout::kShadedMode;
  bool occlusion = true;
  bool prefetch = false;
  std::optional<glm::uvec2> pick;
  layout::Lighting lighting{};
  ShadowRange shadow_range;
  VkImageView color = VK_NULL_HANDLE;
  VkImageView depth = VK_NULL_HANDLE;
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

/// What a view keeps from one frame to the next.
struct View {
  View(const gpu::Device& device, const ViewShape& view_shape);
  /// The cascades of another view.
  View(const gpu::Device& device, std::uint32_t shadow_size);

  /// Makes what only some scenes and modes need, once one does.
  void provideFor(const gpu::Device& device, std::uint32_t features);

  [[nodiscard]] std::uint32_t pitch() const;
  [[nodiscard]] std::uint64_t pixelCount() const { return std::uint64_t{pitch()} * size.y; }
  [[nodiscard]] glm::uvec2 tileCount() const { return (size + layout::kShadeTile - 1U) / layout::kShadeTile; }
  [[nodiscard]] std::uint64_t bytes() const;

  ViewShape shape;
  glm::uvec2 size;                                                  ///< Of the visibility buffer, or of one cascade.
  std::array<glm::uvec4, layout::kPyramidLevels> pyramid_levels{};  ///< As in layout::ViewConstants, like the buffers.
  gpu::Buffer pixels;
  gpu::Buffer pyramid;
  gpu::Buffer tiles;
  gpu::Buffer colors;
  gpu::Buffer layers;
  bool layers_are_fresh = true;  ///< They are yet to be cleared; after that, each frame leaves them so.
  std::unique_ptr<gpu::Image> color_attachment;
  std::unique_ptr<gpu::Image> depth_attachment;
  std::shared_ptr<View> cascades;

  std::optional<Camera> pyramid_camera;  ///< Whose depth the pyramid holds.
  std::optional<ViewSettings> last_settings;
  bool is_moving = false;  ///< Whether its camera differs from the last draw's.
  std::uint32_t moving_frames = 0;
  ViewStats stats;
  PickAnswer picked;

 private:
  void makePyramid(const gpu::Device& device, glm::uvec2 covered, std::uint32_t first_level);
};

/// Whether shaded pixels are combined by a pass of their own, or go straight to the target.
constexpr bool isComposed(std::uint32_t features) {
  return (features &
          (layout::kBlendFeature | layout::kSamplesFeature | layout::kForwardFeature | layout::kOverdrawFeature)) != 0;
}

}  // namespace myr::render
