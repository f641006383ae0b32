#include "demos/terrain.h"

#include <algorithm>
#include <numbers>

namespace app::demos {
namespace {

/// As in the renderer's default lighting.
constexpr glm::vec3 kToSun{-0.52F, 0.62F, 0.59F};
constexpr int kSkyDirections = 6;

}  // namespace

Terrain::Terrain(float side, std::uint32_t cells, const std::function<float(glm::vec2)>& height)
    : side_(side), cells_(cells), heights_(std::size_t{cells + 1} * (cells + 1)) {
  forEachInParallel(cells + 1, [&](std::uint32_t row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      heights_[(row * (cells + 1)) + column] = height(placeOf(column, row));
    }
  });
}

glm::vec2 Terrain::placeOf(std::uint32_t column, std::uint32_t row) const {
  return ((glm::vec2(column, row) / static_cast<float>(cells_)) - 0.5F) * glm::vec2(side_, -side_);
}

float Terrain::heightAt(glm::vec2 place) const {
  const glm::vec2 grid = glm::clamp((place / glm::vec2(side_, -side_)) + 0.5F, 0.0F, 1.0F) * static_cast<float>(cells_);
  const glm::uvec2 cell = glm::min(glm::uvec2(grid), cells_ - 1);
  const glm::vec2 t = grid - glm::vec2(cell);
  const auto alongRow = [&](std::size_t row) {
    const std::size_t first = (row * (cells_ + 1)) + cell.x;
    return glm::mix(heights_[first], heights_[first + 1], t.x);
  };
  return glm::mix(alongRow(cell.y), alongRow(cell.y + 1), t.y);
}

glm::vec3 Terrain::normalAt(glm::vec2 place) const {
  const float step = side_ / static_cast<float>(cells_);
  const auto fall = [&](glm::vec2 along) { return heightAt(place - along) - heightAt(place + along); };
  return glm::normalize(glm::vec3(fall({step, 0.0F}), 2.0F * step, fall({0.0F, step})));
}

float Terrain::horizon(const glm::vec3& point, glm::vec2 direction, float reach, float growth) const {
  float steepest = 0.0F;
  float away = 1.5F * side_ / static_cast<float>(cells_);
  while (away < reach) {
    steepest = std::max(steepest, (heightAt(glm::vec2(point.x, point.z) + (direction * away)) - point.y) / away);
    away *= growth;
  }
  return steepest;
}

float Terrain::sunAt(const glm::vec3& point) const {
  const glm::vec2 level(kToSun.x, kToSun.z);
  const float clearance = (kToSun.y / glm::length(level)) - horizon(point, glm::normalize(level), side_ / 3.0F, 1.15F);
  return glm::smoothstep(-0.06F, 0.06F, clearance);
}

glm::vec3 Terrain::lightAt(const glm::vec3& point) const {
  float sky = 0.0F;
  for (int i = 0; i < kSkyDirections; ++i) {
    const float angle = 2.0F * std::numbers::pi_v<float> * static_cast<float>(i) / kSkyDirections;
    const float rise = horizon(point, {std::cos(angle), std::sin(angle)}, side_ / 16.0F, 2.2F);
    sky += 1.0F / (1.0F + (rise * rise)) / kSkyDirections;
  }
  // A slope that faces away from the sun is dark already.
  const float facing = glm::smoothstep(0.0F, 0.5F, glm::dot(normalAt({point.x, point.z}), kToSun));
  return sky * glm::mix(glm::vec3(1.0F), kShadowTint, facing * (1.0F - sunAt(point)));
}

Mesh Terrain::toMesh(std::uint32_t material, const std::function<glm::vec3(const glm::vec3&)>& color) const {
  std::vector<Point> points(heights_.size());
  forEachInParallel(cells_ + 1, [&](std::uint32_t row) {
    for (std::uint32_t column = 0; column <= cells_; ++column) {
      const glm::vec3 position = pointAt(placeOf(column, row));
      points[(row * (cells_ + 1)) + column] = {position, color(position) * lightAt(position)};
    }
  });
  Mesh mesh{.name = "terrain"};
  mesh.addGrid(glm::uvec2(cells_), material,
               [&](std::uint32_t column, std::uint32_t row) { return points[(row * (cells_ + 1)) + column]; });
  return mesh;
}

}  // namespace app::demos
