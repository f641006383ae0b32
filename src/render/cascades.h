#pragma once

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

  /// It is a metre wide. Each cascade is what it sees of the world scaled about that cascade's centre.
  Camera camera;
  layout::Cascades constants{};  ///< Only its matrices, placements, depths, texels and size.
};

}  // namespace myr::render
