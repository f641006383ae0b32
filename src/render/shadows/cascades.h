#pragma once

#include <array>

#include "layout/view.h"
#include "render/camera.h"

namespace myr::render {

struct ShadowRange {
  double near_depth = 0.0;
  double far_depth = 0.0;

  bool operator==(const ShadowRange&) const = default;
};

/// Where a view's shadow maps lie. Each is a square around a slice of the view, seen from the sun.
struct Cascades {
  /// `toward_sun` is of unit length, and `size` is the texels along a side.
  Cascades(const Camera& view, glm::uvec2 view_size, const glm::dvec3& toward_sun, const ShadowRange& range,
           std::uint32_t size);

  /// Each stands where the view does, so that they share its relative space, and is off-centre to reach its slice.
  std::array<Camera, layout::kCascadeCount> cameras;
  glm::vec4 far_depths{0.0F};   ///< The view depth at which each ends.
  glm::vec4 texel_sizes{0.0F};  ///< Metres.
};

}  // namespace myr::render
