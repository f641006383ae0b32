// The cascades are stable, as in Valient, "Stable Rendering of Cascaded Shadow Maps" (2008): each holds a sphere, so
// turning the camera does not change its size, and it moves by whole texels.
#include "render/shadows/cascades.h"

#include <algorithm>
#include <utility>

namespace myr::render {
namespace {

/// As kMyrCascadeBlend in shadows.glsl.
constexpr double kBlend = 0.1;
/// Widths of a cascade. Depth is reversed and receivers lie near 0, so a long reach costs them no precision.
constexpr double kReachTowardSun = 1.0e6;
/// Kept clear around a slice, for the filter and the lift.
constexpr double kBorderTexels = 6.0;
/// Widths come in this many steps an octave, so that a range that drifts seldom changes them.
constexpr double kWidthSteps = 4.0;

struct Sphere {
  double depth;
  double radius;
};

Sphere encloseSlice(const Camera& view, glm::uvec2 size, double start, double end) {
  const double spread = glm::length(view.halfExtent(size) + glm::abs(view.center));
  if (view.orthographic_height > 0.0) return {(start + end) / 2.0, std::hypot(spread, (end - start) / 2.0)};
  const double depth = std::min((start + end) / 2.0 * (1.0 + (spread * spread)), end);
  return {depth, std::hypot(spread * end, end - depth)};
}

glm::dmat3 lookAlong(const glm::dvec3& back) {
  const glm::dvec3 up = std::abs(back.y) < 0.99 ? glm::dvec3(0.0, 1.0, 0.0) : glm::dvec3(0.0, 0.0, -1.0);
  const glm::dvec3 right = glm::normalize(glm::cross(up, back));
  return {right, glm::cross(back, right), back};
}

}  // namespace

Cascades::Cascades(const Camera& view, glm::uvec2 view_size, const glm::dvec3& toward_sun, const ShadowRange& range,
                   std::uint32_t size) {
  const glm::dmat3 world_from_sun = lookAlong(toward_sun);
  double start = std::min(view.near_plane, range.near_depth);
  for (int i = 0; std::cmp_less(i, layout::kCascadeCount); ++i) {
    const double end =
        range.near_depth * std::pow(range.far_depth / range.near_depth, (i + 1.0) / layout::kCascadeCount);
    const Sphere slice = encloseSlice(view, view_size, start, end);
    const double needed = 2.0 * slice.radius * size / (size - (2.0 * kBorderTexels));
    const double width = std::exp2(std::ceil(std::log2(needed) * kWidthSteps) / kWidthSteps);
    const double texel = width / size;

    const glm::dvec3 wanted = view.position - (view.world_from_camera[2] * slice.depth);
    const glm::dvec3 center = (glm::round(wanted * world_from_sun / texel) * texel) - (view.position * world_from_sun);
    cameras[static_cast<std::size_t>(i)] = {.position = view.position,
                                            .world_from_camera = world_from_sun,
                                            .orthographic_height = width,
                                            .near_plane = -center.z - (kReachTowardSun * width),
                                            .far_plane = -center.z + width,
                                            .center = center};
    far_depths[i] = static_cast<float>(end);
    texel_sizes[i] = static_cast<float>(texel);
    start = end * (1.0 - kBlend);
  }
}

}  // namespace myr::render
