#pragma once

#include <functional>
#include <vector>

#include "demos/model.h"

namespace app::demos {

/// A square height field around the origin. Places are x and z.
class Terrain {
 public:
  Terrain(float side, std::uint32_t cells, const std::function<float(glm::vec2)>& height);

  /// Beyond the edge, the height at the edge.
  [[nodiscard]] float heightAt(glm::vec2 place) const;
  [[nodiscard]] glm::vec3 pointAt(glm::vec2 place) const { return {place.x, heightAt(place), place.y}; }
  [[nodiscard]] glm::vec3 normalAt(glm::vec2 place) const;

  /// How much of the sun reaches a point past the terrain, from 0 to 1.
  [[nodiscard]] float sunAt(const glm::vec3& point) const;
  /// A factor on colour that stands for the terrain's shadow, and for the sky that it hides.
  [[nodiscard]] glm::vec3 lightAt(const glm::vec3& point) const;

  /// `color` is called on every core.
  [[nodiscard]] Mesh toMesh(std::uint32_t material, const std::function<glm::vec3(const glm::vec3&)>& color) const;

 private:
  [[nodiscard]] glm::vec2 placeOf(std::uint32_t column, std::uint32_t row) const;
  /// The steepest rise from `point` along a level direction of unit length.
  [[nodiscard]] float horizon(const glm::vec3& point, glm::vec2 direction, float reach, float growth) const;

  float side_;
  std::uint32_t cells_;
  std::vector<float> heights_;
};

/// The colour of a surface in shadow, as a factor on its colour in the sun.
constexpr glm::vec3 kShadowTint{0.24F, 0.29F, 0.42F};

}  // namespace app::demos
