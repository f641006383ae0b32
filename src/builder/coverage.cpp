#include "builder/coverage.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>
#include <numbers>

#include "builder/raster.h"
#include "core/lanes.h"
#include "layout/impostors.h"

namespace myr::builder {
namespace {

constexpr std::size_t kOpacitySamples = 24;
/// Radians. Trunks and blades would otherwise run along the columns of samples, and be all hit or all missed.
constexpr float kRoll = 0.55F;
/// Of each view, in degrees. Each is turned from the one before by the golden angle.
constexpr std::array<float, CoverageGauge::kViews> kElevations{0, 0, 0, 0, 0, 0, 0, 0, 30, 45, 60, 90};

/// The least and the greatest row that a triangle has between two columns.
glm::vec2 rowsBetween(const ScreenTriangle& triangle, float left, float right) {
  glm::vec2 rows(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::vec2& from = triangle[i];
    const glm::vec2& to = triangle[nextCorner(i)];
    // The ends of an upright edge are those of the other two.
    if (std::max(from.x, to.x) < left || std::min(from.x, to.x) > right || from.x == to.x) continue;
    const glm::vec2 shares = glm::clamp((glm::vec2(left, right) - from.x) / (to.x - from.x), 0.0F, 1.0F);
    const glm::vec2 ends = from.y + (shares * (to.y - from.y));
    rows = {std::min({rows.x, ends.x, ends.y}), std::max({rows.y, ends.x, ends.y})};
  }
  return rows;
}

/// Sets the samples that `rasterize` would visit to 1, four at a time. There must be room for as many after the last.
void cover(const ScreenTriangle& triangle, int side, std::span<float> samples) {
  const auto& [a, b, c] = triangle;
  const auto [low, high] = samplesAround(triangle, side);
  const float area = facing(triangle);
  if (low.x > high.x || low.y > high.y || area == 0.0F) return;
  const glm::vec2 to_b = glm::vec2(a.y - c.y, c.x - a.x) / area;
  const glm::vec2 to_c = glm::vec2(b.y - a.y, a.x - b.x) / area;
  // The box of a long slanting triangle is mostly empty.
  constexpr int kLargeSide = 8;
  const bool is_large = std::min(high.x - low.x, high.y - low.y) > kLargeSide;
  for (int column = low.x; column <= high.x; column += static_cast<int>(kLanes)) {
    const Lanes columns = Lanes{0, 1, 2, 3} + static_cast<float>(column);
    const Lanes right = columns - a.x;
    const Lanes mark = whereLess(spread(static_cast<float>(high.x)), columns, spread(0.0F), spread(1.0F));
    glm::ivec2 rows(low.y, high.y);
    if (is_large) {
      const glm::vec2 met = rowsBetween(triangle, columns[0], columns[kLanes - 1]);
      rows = glm::clamp(met + glm::vec2(0.0F, 1.0F), static_cast<float>(low.y), static_cast<float>(high.y));
    }
    for (int row = rows.x; row <= rows.y; ++row) {
      const float down = static_cast<float>(row) - a.y;
      const Lanes of_b = (right * to_b.x) + (down * to_b.y);
      const Lanes of_c = (right * to_c.x) + (down * to_c.y);
      const Lanes least = lesser(lesser(of_b, of_c), 1.0F - (of_b + of_c));
      const int first = (row * side) + column;
      float* const at = &samples[static_cast<std::size_t>(first)];
      storeLanes(at, greater(loadLanes(at), whereLess(least, spread(0.0F), spread(0.0F), mark)));
    }
  }
}

}  // namespace

CoverageGauge::CoverageGauge(const Source& source, const format::UvRows& uvs, const glm::vec3& up)
    : source_(&source), uvs_(&uvs) {
  const glm::vec3 east = layout::frameRight(up);
  for (std::size_t view = 0; view < kViews; ++view) {
    const float turn = static_cast<float>(view) * 2.0F * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
    const float elevation = glm::radians(kElevations[view]);
    const glm::vec3 level = (east * std::cos(turn)) + (glm::cross(up, east) * std::sin(turn));
    const glm::vec3 toward = (level * std::cos(elevation)) + (up * std::sin(elevation));
    const glm::vec3 right =
        (glm::cross(up, level) * std::cos(kRoll)) + (glm::cross(toward, glm::cross(up, level)) * std::sin(kRoll));
    axes_[view] = {right, glm::cross(right, toward)};
  }
}

float CoverageGauge::opacity(const Corners& corners) const {
  if (!isCutOut(corners)) return 1.0F;
  float there = 0.0F;
  for (std::size_t i = 0; i < kOpacitySamples; ++i) there += isThere(corners, evenShares(i)) ? 1.0F : 0.0F;
  return there / kOpacitySamples;
}

CoverageGauge::Areas CoverageGauge::measure(const Patch& patch, int side) const {
  Areas areas{};
  tbb::parallel_for(std::size_t{0}, kViews, [&](std::size_t i) { areas[i] = measureView(patch, axes_[i], side); });
  return areas;
}

bool CoverageGauge::isCutOut(const Corners& corners) const {
  const Material& material = source_->scene.materials[corners[0]->material];
  return material.alpha_mode == AlphaMode::kMask && material.maps[kBaseColorMap].image != kNone;
}

bool CoverageGauge::isThere(const Corners& corners, const glm::vec3& shares) const {
  const Material& material = source_->scene.materials[corners[0]->material];
  const Map& map = material.maps[kBaseColorMap];
  const Image& image = source_->images[map.image].image;
  const glm::vec2 place = placeOn(map, uvAt(map, *uvs_, corners, shares));
  const glm::uvec2 texel = glm::min(glm::uvec2(place * glm::vec2(image.size)), image.size - 1U);
  const float alpha = image.texels[(std::size_t{texel.y} * image.size.x) + texel.x].a;
  return alpha * material.base_color.a >= 255.0F * material.alpha_cutoff;
}

float CoverageGauge::measureView(const Patch& patch, const glm::mat2x3& axes, int side) const {
  std::vector<glm::vec2> places(patch.vertices.size());
  glm::vec2 least(std::numeric_limits<float>::max());
  glm::vec2 most = -least;
  for (std::size_t i = 0; i < places.size(); ++i) {
    places[i] = glm::vec3(patch.vertices[i].position) * axes;
    least = glm::min(least, places[i]);
    most = glm::max(most, places[i]);
  }
  const glm::vec2 cell = glm::max(most - least, 1.0F) / static_cast<float>(side);
  for (glm::vec2& place : places) place = ((place - least) / cell) - 0.5F;

  std::vector<float> covered(static_cast<std::size_t>(side * side) + kLanes);
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    const auto index = std::span(patch.indices).subspan(i, 3);
    const ScreenTriangle triangle{places[index[0]], places[index[1]], places[index[2]]};
    const Corners corners{&patch.vertices[index[0]], &patch.vertices[index[1]], &patch.vertices[index[2]]};
    if (!source_->scene.materials[corners[0]->material].double_sided && facing(triangle) <= 0.0F) continue;
    if (!isCutOut(corners)) {
      cover(triangle, side, covered);
      continue;
    }
    rasterize(triangle, side, [&](std::size_t sample, const glm::vec3& shares) {
      if (covered[sample] == 0.0F && isThere(corners, shares)) covered[sample] = 1.0F;
    });
  }
  return static_cast<float>(std::ranges::count(covered, 1.0F)) * cell.x * cell.y;
}

}  // namespace myr::builder
