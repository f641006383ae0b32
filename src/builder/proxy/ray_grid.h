// Parallel rays through a shape from all around it: the samples of an orthographic picture from each side.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "builder/patch.h"

namespace myr::builder::proxy {

constexpr std::uint32_t kSides = 32;
/// They come in rounds, each of which is spread over all directions.
constexpr std::uint32_t kSidesARound = 4;

/// One ray.
struct Spot {
  std::uint32_t ray = 0;  ///< Among those of all sides, row by row.
  std::uint32_t side : 8 = 0;
  std::uint32_t column : 12 = 0;
  std::uint32_t row : 12 = 0;
};

class RayGrid {
 public:
  /// Its rays are `spacing` apart, and reach `margin` beyond `points`. Each `seed` turns the sides another way.
  RayGrid(std::span<const glm::vec3> points, float spacing, float margin, std::uint32_t seed);

  [[nodiscard]] float spacing() const { return spacing_; }
  [[nodiscard]] std::uint32_t rayCount() const { return ray_count_; }
  /// Columns and rows.
  [[nodiscard]] glm::ivec2 size(std::uint32_t side) const { return sides_[side].size; }
  [[nodiscard]] const glm::vec3& forward(std::uint32_t side) const { return sides_[side].axes[2]; }
  [[nodiscard]] Spot spotAt(std::uint32_t side, int column, int row) const {
    constexpr std::uint32_t kPlaces = 0xFFF;
    return {.ray = sides_[side].first_ray + static_cast<std::uint32_t>((row * sides_[side].size.x) + column),
            .side = side % kSides,
            .column = static_cast<std::uint32_t>(column) & kPlaces,
            .row = static_cast<std::uint32_t>(row) & kPlaces};
  }

  /// A column, a row, and a depth in grid steps. Rays lie on whole columns and rows.
  [[nodiscard]] glm::vec3 project(std::uint32_t side, const glm::vec3& point) const {
    return ((point - center_) * sides_[side].axes) + sides_[side].offset;
  }
  [[nodiscard]] glm::vec3 pointAt(Spot spot, float depth) const;

  /// Calls `visit` with each ray of a side that meets a triangle which is projected on it, and with the depth there.
  template <typename Visit>
  void scan(std::uint32_t side, const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const Visit& visit) const {
    const glm::ivec2 size = sides_[side].size;
    const int first_row = firstFrom(std::min({a.y, b.y, c.y}), size.y);
    const int end_row = firstFrom(std::max({a.y, b.y, c.y}), size.y);
    if (first_row == end_row) return;
    const glm::vec3 normal = glm::cross(b - a, c - a);
    if (normal.z == 0.0F) return;
    const glm::vec2 slopes = glm::vec2(normal) * (-1.0F / normal.z);
    const float nearest = std::min({a.z, b.z, c.z});
    const float furthest = std::max({a.z, b.z, c.z});
    std::array<glm::vec2, 3> down{a, b, c};
    if (down[0].y > down[1].y) std::swap(down[0], down[1]);
    if (down[1].y > down[2].y) std::swap(down[1], down[2]);
    if (down[0].y > down[1].y) std::swap(down[0], down[1]);
    for (int row = first_row; row < end_row; ++row) {
      const auto y = static_cast<float>(row);
      // An edge is always taken from its top, so two triangles that share it leave no ray between them.
      const auto cross = [&](const glm::vec2& top, const glm::vec2& bottom) {
        return firstFrom(top.x + ((y - top.y) * (bottom.x - top.x) / (bottom.y - top.y)), size.x);
      };
      const int one = cross(down[0], down[2]);
      const int other = y <= down[1].y ? cross(down[0], down[1]) : cross(down[1], down[2]);
      const float depth = a.z + (slopes.y * (y - a.y));
      for (int column = std::min(one, other); column < std::max(one, other); ++column) {
        visit(spotAt(side, column, row),
              std::clamp(depth + (slopes.x * (static_cast<float>(column) - a.x)), nearest, furthest));
      }
    }
  }

 private:
  struct Side {
    glm::mat3 axes;  ///< Right and down, over the spacing; and forward.
    glm::vec3 offset;
    glm::ivec2 size;
    std::uint32_t first_ray;
  };

  /// The first column or row beyond `place`, up to `count`. No ray lies on the first.
  static int firstFrom(float place, int count) {
    return static_cast<int>(std::clamp(place, 0.0F, static_cast<float>(count - 1))) + 1;
  }

  glm::vec3 center_;
  float spacing_;
  std::array<Side, kSides> sides_{};
  std::uint32_t ray_count_ = 0;
};

}  // namespace myr::builder::proxy
