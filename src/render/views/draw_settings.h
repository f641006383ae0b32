#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "layout/view.h"
#include "render/camera.h"
#include "render/shadows/cascades.h"
#include "render/views/history.h"
#include "render/views/view_shape.h"

namespace myr::render {

/// The host's images. Any may be null.
struct Targets {
  std::array<VkImageView, layout::kTargetCount> images{};
  VkImageView color_attachment = VK_NULL_HANDLE;
  VkImageView depth_attachment = VK_NULL_HANDLE;

  [[nodiscard]] bool has(std::uint32_t target) const { return images[target] != VK_NULL_HANDLE; }
  /// A bit for each of `images` that it has.
  [[nodiscard]] std::uint32_t mask() const;
  [[nodiscard]] bool hasGBuffer() const { return mask() % (1U << layout::kColorTarget) != 0; }
  [[nodiscard]] bool hasPicture() const { return has(layout::kColorTarget) || has(layout::kLinearTarget); }
  [[nodiscard]] bool hasLight() const { return hasPicture() || color_attachment != VK_NULL_HANDLE; }
};

/// What one view looks at, and how closely.
struct Aim {
  Camera camera;
  Camera lod_camera;
  float pixel_error = 1.0F;
  glm::uvec2 size{0};
  std::uint32_t world = 0;
  std::uint32_t layers = 0;
  std::uint32_t shadow_layers = 0;
  std::vector<glm::dvec4> clip_planes;  ///< In the world.

  bool operator==(const Aim&) const = default;
};

struct Shot {
  Aim aim;
  glm::vec2 jitter{0.0F};
  HistoryStep history;  ///< Views fills this in.
};

/// How to draw a view, or some of a batch, in one frame.
struct DrawSettings {
  /// Fails unless they suit views of this shape.
  void validate(const ViewShape& shape) const;

  /// The features that it asks of its view.
  [[nodiscard]] layout::ViewFeatures options() const;

  ViewGrid grid;
  std::uint32_t first_view = 0;
  std::vector<Shot> shots;   ///< One for each view from that on.
  layout::CutOptions cut{};  ///< A cap of 0 stands for the device's default.
  layout::LookOptions look{};
  std::uint64_t environment = 0;  ///< The id of one that the look is to get.
  ShadowRange shadow_range;
  std::optional<glm::uvec2> pick;  ///< A pixel of the targets.
  Targets targets;
};

}  // namespace myr::render
