#include "host/picture_judge.h"

#include <algorithm>
#include <limits>

namespace app {
namespace {

constexpr std::size_t kMargin = 2;
/// Between two colours of three channels from 0 to 255.
constexpr float kOtherColor = 50.0F;
/// Pixels' widths, beyond how much the source's own depth varies there.
constexpr float kWellBehind = 8.0F;

/// Calls `visit` with each pixel within `reach` of one that is at least that far from the picture's edge.
template <typename Visit>
void forEachAround(std::size_t pixel, std::size_t reach, std::size_t width, const Visit& visit) {
  for (std::size_t row = pixel - (reach * width); row <= pixel + (reach * width); row += width) {
    for (std::size_t other = row - reach; other <= row + reach; ++other) visit(other);
  }
}

double shareOf(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

}  // namespace

void Verdict::add(const Picture& ours, const Picture& source, const MyrCamera& camera) {
  const auto isDrawn = [](float depth) { return depth > 0.0F; };
  covered += static_cast<std::uint64_t>(std::ranges::count_if(ours.depth, isDrawn));
  covered_in_source += static_cast<std::uint64_t>(std::ranges::count_if(source.depth, isDrawn));

  const std::size_t width = source.size.x;
  const auto pixel_angle = static_cast<float>(2.0 * std::tan(camera.vertical_fov / 2.0) / source.size.y);
  for (std::size_t pixel = kMargin * width; pixel + (kMargin * width) < source.depth.size(); ++pixel) {
    if (pixel % width < kMargin || (pixel % width) + kMargin >= width || !isDrawn(source.depth[pixel])) continue;
    float nearest = std::numeric_limits<float>::max();
    float furthest = 0.0F;
    forEachAround(pixel, kMargin, width, [&](std::size_t other) {
      nearest = std::min(nearest, source.depth[other]);
      furthest = std::max(furthest, source.depth[other]);
    });
    if (!isDrawn(nearest)) continue;
    ++inner;
    const float slack = (furthest - nearest) + (kWellBehind * pixel_angle * furthest);
    if (!isDrawn(ours.depth[pixel]) || ours.depth[pixel] > furthest + slack) ++see_through;

    float least = std::numeric_limits<float>::max();
    forEachAround(pixel, 1, width, [&](std::size_t other) {
      least = std::min(least, glm::distance(glm::vec3(ours.color[pixel]), glm::vec3(source.color[other])));
    });
    if (least > kOtherColor) ++wrong_color;
  }
}

double Verdict::coverage() const { return shareOf(covered, covered_in_source); }

double Verdict::wrongColorShare() const { return shareOf(wrong_color, inner); }

}  // namespace app
