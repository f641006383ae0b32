#include "builder/coverage.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numbers>

#include "builder/raster.h"
#include "layout/impostors.h"

namespace myr::builder {
namespace {

constexpr std::size_t kOpacitySamples = 24;
/// Radians. Trunks and blades would otherwise run along the columns of samples, and be all hit or all missed.
constexpr float kRoll = 0.55F;
/// Of each view, in degrees. Each is turned from the one before by the golden angle.
constexpr std::array<float, CoverageGauge::kViews> kElevations{0, 0, 0, 0, 0, 0, 0, 0, 30, 45, 60, 90};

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

  std::vector<std::uint8_t> covered(static_cast<std::size_t>(side * side));
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    const auto index = std::span(patch.indices).subspan(i, 3);
    const ScreenTriangle triangle{places[index[0]], places[index[1]], places[index[2]]};
    const Corners corners{&patch.vertices[index[0]], &patch.vertices[index[1]], &patch.vertices[index[2]]};
    rasterize(triangle, side, [&](std::size_t sample, const glm::vec3& shares) {
      if (covered[sample] != 0) return;
      const bool faces = source_->scene.materials[corners[0]->material].double_sided || facing(triangle) > 0.0F;
      if (faces && (!isCutOut(corners) || isThere(corners, shares))) covered[sample] = 1;
    });
  }
  return static_cast<float>(std::ranges::count(covered, 1)) * cell.x * cell.y;
}

}  // namespace myr::builder
