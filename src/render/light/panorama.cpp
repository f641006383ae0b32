#include "render/light/panorama.h"

#include <algorithm>
#include <numbers>

namespace myr::render {
namespace {

constexpr glm::uvec2 kMostSharpSize{4096, 2048};
constexpr float kBrightest = 1.0e12F;
constexpr float kLargestHalf = 65504.0F;

glm::vec3 cleaned(glm::vec3 light) {
  for (int i = 0; i < 3; ++i) light[i] = std::isfinite(light[i]) ? std::clamp(light[i], 0.0F, kBrightest) : 0.0F;
  return light;
}

/// The share of a sphere's area that lies above a share of its image's height.
double areaAbove(double share) { return 0.5 - (0.5 * std::cos(std::numbers::pi * share)); }

/// Visits the cells, of `from` along a side, that one of `to` overlaps, each with the share that it has of that one.
void forEachOverlap(std::uint32_t cell, std::uint32_t to, std::uint32_t from, const auto& measure, const auto& visit) {
  const double start = static_cast<double>(cell) / to;
  const double end = (cell + 1.0) / to;
  const double whole = measure(end) - measure(start);
  for (std::uint32_t i = cell * from / to; i * to < (cell + 1) * from; ++i) {
    const double part =
        measure(std::min((i + 1.0) / from, end)) - measure(std::max(static_cast<double>(i) / from, start));
    visit(i, static_cast<float>(part / whole));
  }
}

/// Each texel is the mean over its solid angle, so that even a sun of one texel keeps all its light.
std::vector<glm::vec3> resampleSphere(std::span<const glm::vec3> texels, glm::uvec2 from, glm::uvec2 to) {
  std::vector<glm::vec3> result(std::size_t{to.x} * to.y, glm::vec3(0.0F));
  std::vector<glm::vec3> row;
  for (std::uint32_t y = 0; y < to.y; ++y) {
    row.assign(from.x, glm::vec3(0.0F));
    forEachOverlap(y, to.y, from.y, areaAbove, [&](std::size_t line, float share) {
      for (std::size_t x = 0; x < row.size(); ++x) row[x] += cleaned(texels[(line * from.x) + x]) * share;
    });
    for (std::uint32_t x = 0; x < to.x; ++x) {
      forEachOverlap(x, to.x, from.x, std::identity{}, [&](std::size_t column, float share) {
        result[(std::size_t{y} * to.x) + x] += row[column] * share;
      });
    }
  }
  return result;
}

layout::SkyPatch joinPatches(const std::array<layout::SkyPatch, 4>& parts) {
  glm::dvec3 direction(0.0);
  glm::dvec3 light(0.0);
  double solid_angle = 0.0;
  for (const layout::SkyPatch& part : parts) {
    // Even black has some weight, so that every patch has a middle.
    const double weight = (double{part.light.r + part.light.g + part.light.b} + 1.0e-30) * part.solid_angle;
    direction += glm::dvec3(part.direction) * weight;
    light += glm::dvec3(part.light) * double{part.solid_angle};
    solid_angle += part.solid_angle;
  }
  return {.direction = glm::normalize(direction),
          .solid_angle = static_cast<float>(solid_angle),
          .light = light / solid_angle};
}

std::vector<layout::SkyPatch> makePatches(std::span<const glm::vec3> texels, glm::uvec2 size) {
  constexpr std::uint32_t kRows = 1U << layout::kSkyPatchDepth;
  std::vector<layout::SkyPatch> patches(layout::firstSkyPatch(layout::kSkyPatchDepth + 1));
  const auto at = [&](std::uint32_t depth, std::uint32_t x, std::uint32_t y) -> layout::SkyPatch& {
    return patches[layout::firstSkyPatch(depth) + (y << (depth + 1)) + x];
  };
  const std::vector<glm::vec3> finest = resampleSphere(texels, size, {2 * kRows, kRows});
  for (std::uint32_t i = 0; i < finest.size(); ++i) {
    const glm::uvec2 place(i % (2 * kRows), i / (2 * kRows));
    const glm::dvec2 angles = ((glm::dvec2(place) + 0.5) / double{kRows} - glm::dvec2(1.0, 0.0)) * std::numbers::pi;
    const double band = areaAbove((place.y + 1.0) / kRows) - areaAbove(static_cast<double>(place.y) / kRows);
    at(layout::kSkyPatchDepth, place.x, place.y) = {
        .direction = glm::dvec3(std::sin(angles.y) * std::cos(angles.x), std::cos(angles.y),
                                std::sin(angles.y) * std::sin(angles.x)),
        .solid_angle = static_cast<float>(2.0 * std::numbers::pi * band / kRows),
        .light = finest[i]};
  }
  for (std::uint32_t below = layout::kSkyPatchDepth; below > 0; --below) {
    for (std::uint32_t y = 0; y < 1U << below; y += 2) {
      for (std::uint32_t x = 0; x < 2U << below; x += 2)
        at(below - 1, x / 2, y / 2) =
            joinPatches({at(below, x, y), at(below, x + 1, y), at(below, x, y + 1), at(below, x + 1, y + 1)});
    }
  }
  return patches;
}

}  // namespace

Panorama digestPanorama(glm::uvec2 size, std::span<const glm::vec3> texels) {
  Panorama panorama{.size = glm::min(size, kMostSharpSize)};
  const std::vector<glm::vec3> sharp = resampleSphere(texels, size, panorama.size);
  panorama.patches = makePatches(sharp, panorama.size);
  panorama.texels.reserve(sharp.size());
  for (const glm::vec3& texel : sharp) {
    const glm::vec3 light = glm::min(texel, kLargestHalf);
    panorama.texels.emplace_back(glm::packHalf2x16({light.r, light.g}), glm::packHalf2x16({light.b, 0.0F}));
  }
  return panorama;
}

}  // namespace myr::render
