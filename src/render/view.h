#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "gpu/buffer.h"
#include "gpu/timer.h"
#include "layout/view.h"
#include "render/camera.h"

namespace myr::render {

/// How to draw a view in one frame.
struct ViewSettings {
  Camera camera;
  float pixel_error = 1.0F;
  /// Clusters larger than this go to the hardware: negative for all of them, layout::kInfiniteError for none.
  float hardware_pixels = layout::kInfiniteError;
  std::uint32_t mode = layout::kShadedMode;
  bool occlusion = true;
  bool prefetch = false;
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

/// What a view keeps from one frame to the next.
struct View {
  View(const gpu::Device& device, glm::uvec2 view_size);

  glm::uvec2 size;
  std::array<glm::uvec4, layout::kPyramidLevels> pyramid_levels{};  ///< As in layout::ViewConstants.
  gpu::Buffer pixels;
  gpu::Buffer pyramid;
  std::optional<Camera> pyramid_camera;  ///< Whose depth the pyramid holds.
  std::optional<ViewSettings> last_settings;
  bool is_moving = false;  ///< Whether its camera differs from the last draw's.
  std::uint32_t moving_frames = 0;
  ViewStats stats;

  [[nodiscard]] std::uint32_t pitch() const { return pyramid_levels[0].x << layout::kPyramidBaseShift; }
};

}  // namespace myr::render
