#include "builder/proxy/ray_grid.h"

#include <numbers>

#include "builder/raster.h"
#include "layout/impostors.h"

namespace myr::builder::proxy {
namespace {

constexpr float kTurn = 2.0F * std::numbers::pi_v<float>;
/// Models are built along their axes, so some of them can only be seen into from there.
constexpr std::uint32_t kAxisSides = 6;

/// The others are a Fibonacci lattice.
glm::vec3 forwardOf(std::uint32_t side, std::uint32_t seed) {
  side = (side % kSidesARound * (kSides / kSidesARound)) + (side / kSidesARound);
  if (side < kAxisSides) return glm::mat3(side % 2 == 0 ? 1.0F : -1.0F)[static_cast<int>(side / 2)];
  const auto index = static_cast<float>(side - kAxisSides);
  const float height = 1.0F - (2.0F * (index + 1.0F) / (kSides - kAxisSides + 1));
  const float turn = kTurn * ((index / std::numbers::phi_v<float>)+chanceOf(seed));
  const float ring = std::sqrt(1.0F - (height * height));
  return {ring * std::cos(turn), height, ring * std::sin(turn)};
}

}  // namespace

RayGrid::RayGrid(std::span<const glm::vec3> points, float spacing, float margin, std::uint32_t seed)
    : center_(points.front()), spacing_(spacing) {
  for (std::uint32_t i = 0; i < kSides; ++i) {
    const glm::vec3 forward = forwardOf(i, seed);
    const glm::vec3 level = layout::frameRight(forward);
    // Straight edges would otherwise run along the rows, and be all hit or all missed.
    const glm::vec2 chances = evenPoint((seed * kSides) + i);
    const float roll = kTurn * (0.03F + (0.065F * chances.x));
    const glm::vec3 right = (level * std::cos(roll)) + (glm::cross(forward, level) * std::sin(roll));
    Side& side = sides_[i];
    side.axes = {right / spacing, glm::cross(forward, right) / spacing, forward};
    Box box;
    for (const glm::vec3& point : points) box.add(project(i, point));
    const float border = (margin / spacing) + 1.0F + chances.y;
    side.offset = {border - glm::vec2(box.min), 0.0F};
    side.size = glm::ceil(glm::vec2(box.size()) + (2.0F * border));
    side.first_ray = ray_count_;
    ray_count_ += static_cast<std::uint32_t>(side.size.x * side.size.y);
  }
}

glm::vec3 RayGrid::pointAt(Spot spot, float depth) const {
  const Side& side = sides_[spot.side];
  const glm::vec2 place = glm::vec2(std::uint32_t{spot.column}, std::uint32_t{spot.row}) - glm::vec2(side.offset);
  return center_ + (side.axes * glm::vec3(place * (spacing_ * spacing_), depth));
}

}  // namespace myr::builder::proxy
