// Point sampling on the CPU, for impostors and for measuring coverage.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/math.h"

namespace myr::builder {

/// Points that fill the unit square evenly, however many are taken: the R2 sequence of Roberts, "The Unreasonable
/// Effectiveness of Quasirandom Sequences" (2018).
inline glm::vec2 evenPoint(std::size_t index) {
  return glm::fract(0.5 + (static_cast<double>(index) * glm::dvec2(0.7548776662466927, 0.5698402909980532)));
}

/// The same for a triangle, as shares of its corners.
inline glm::vec3 evenShares(std::size_t index) {
  glm::vec2 shares = evenPoint(index);
  if (shares.x + shares.y > 1.0F) shares = 1.0F - shares;
  return {shares, 1.0F - shares.x - shares.y};
}

/// From 0 to 1. It looks random, and is the same for the same key.
inline float chanceOf(std::uint64_t key) {
  std::uint64_t bits = (key + 1) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
  return static_cast<float>(bits >> 40U) / static_cast<float>(1U << 24U);
}

/// Columns run right and rows run down. Samples lie on whole numbers.
using ScreenTriangle = std::array<glm::vec2, 3>;

/// Twice its area; above zero if its front is seen.
inline float facing(const ScreenTriangle& triangle) {
  const glm::vec2 first = triangle[1] - triangle[0];
  const glm::vec2 second = triangle[2] - triangle[0];
  return (first.y * second.x) - (first.x * second.y);
}

/// How the shares of its corners change to the next sample right and down.
inline glm::mat2x3 slopesOf(const ScreenTriangle& triangle) {
  const auto& [a, b, c] = triangle;
  return glm::mat2x3(c.y - b.y, a.y - c.y, b.y - a.y, b.x - c.x, c.x - a.x, a.x - b.x) / facing(triangle);
}

/// The first and the last sample of a square that are in a triangle's box.
inline std::array<glm::ivec2, 2> samplesAround(const ScreenTriangle& triangle, int side) {
  const auto& [a, b, c] = triangle;
  // Truncating is quicker than rounding up and down, and the same for what is above zero.
  const auto last = static_cast<float>(side - 1);
  return {side - 1 - glm::ivec2(last - glm::clamp(glm::min(a, glm::min(b, c)), 0.0F, last)),
          glm::clamp(glm::max(a, glm::max(b, c)), 0.0F, last)};
}

/// Calls `visit` with the index of each sample of a square that the triangle covers, and its corners' shares there.
template <typename Visit>
void rasterize(const ScreenTriangle& triangle, int side, const Visit& visit) {
  const auto& [a, b, c] = triangle;
  const auto [low, high] = samplesAround(triangle, side);
  const float area = facing(triangle);
  if (low.x > high.x || low.y > high.y || area == 0.0F) return;
  const glm::vec2 to_b = glm::vec2(a.y - c.y, c.x - a.x) / area;
  const glm::vec2 to_c = glm::vec2(b.y - a.y, a.x - b.x) / area;
  for (int row = low.y; row <= high.y; ++row) {
    for (int column = low.x; column <= high.x; ++column) {
      const glm::vec2 offset = glm::vec2(column, row) - a;
      const glm::vec2 shares(glm::dot(offset, to_b), glm::dot(offset, to_c));
      if (shares.x < 0.0F || shares.y < 0.0F || shares.x + shares.y > 1.0F) continue;
      const int sample = (row * side) + column;
      visit(static_cast<std::size_t>(sample), glm::vec3(1.0F - shares.x - shares.y, shares));
    }
  }
}

}  // namespace myr::builder
