#pragma once

#include <cstdint>

#include "core/math.h"
#include "render/view_kind.h"

namespace myr::render {

constexpr std::uint32_t kMaxViews = 4096;

enum class Output : std::uint8_t { kPicture, kGBuffer, kAttachments, kDepth, kBlended };

/// Where the views of a batch lie in the host's images: in columns, each from the top.
struct ViewGrid {
  glm::uvec2 origin{0};
  glm::uvec2 size{0};  ///< Of a view.
  std::uint32_t count = 1;
  std::uint32_t rows = 1;

  /// Of them all.
  [[nodiscard]] glm::uvec2 extent() const { return size * glm::uvec2(divideRoundingUp(count, rows), rows); }
  [[nodiscard]] glm::uvec2 originOf(std::uint32_t view) const {
    return origin + (size * glm::uvec2(view / rows, view % rows));
  }
  /// The view that has a pixel; it is `count` or more for none.
  [[nodiscard]] std::uint64_t viewAt(glm::uvec2 pixel) const;
};

/// What is fixed when a view, or a batch of them, is made.
struct ViewShape {
  glm::uvec2 size{0};  ///< The largest that a draw may have.
  std::uint32_t count = 1;
  std::uint32_t rows = 1;  ///< Of views, in the host's images.
  bool forward = false;
  bool has_history = false;  ///< For temporal anti-aliasing.
  bool has_occlusion = false;
  bool has_soft_shadows = false;
  bool samples_host_color = false;
  std::uint32_t samples = 1;
  std::uint32_t shadow_size = 0;  ///< 0 for no shadows.
  Output output = Output::kPicture;
  VkFormat color_format = VK_FORMAT_UNDEFINED;  ///< The host's, like the depth's.
  VkFormat depth_format = VK_FORMAT_UNDEFINED;

  /// Fails unless some device could draw it.
  void validate() const;
  /// Fails, with the name of the limit, unless this device can.
  void checkLimits(const VkPhysicalDeviceLimits& limits) const;

  /// When it is shaded, and before it is put in a scene.
  [[nodiscard]] ViewKind kind(layout::DeviceFeatures device) const;
  /// Pixels of the visibility buffer, along a side of one of the target's.
  [[nodiscard]] std::uint32_t supersampling() const { return samples > 1 && !forward ? 2 : 1; }
  [[nodiscard]] ViewGrid fullGrid() const { return {{}, size, count, rows}; }
};

}  // namespace myr::render
