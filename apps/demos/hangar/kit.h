// The materials and the plain shapes that the hall is put together from.
#pragma once

#include <initializer_list>

#include "demos/model.h"

namespace app::demos::hangar {

/// They follow the mechs' own.
enum Stuff : std::uint8_t {
  kFloor = 6,
  kWall,
  kGirder,
  kYellow,
  kChrome,
  kGlass,
  kWarmGlow,
  kAmberGlow,
  kCoolGlow,
  kCyanGlow,
  kDaylight,
};

/// What a material gives off; zero for most.
glm::vec3 radianceOf(Stuff stuff);

/// The model must have just the mechs' materials so far.
void addMaterials(Model& model);

/// Makes one mesh of closed shapes.
class Kit {
 public:
  explicit Kit(std::string name) : mesh_{.name = std::move(name)} {}

  /// Between two opposite corners.
  void box(Stuff stuff, const glm::vec3& from, const glm::vec3& to);
  /// A box with rounded edges, which catch the light.
  void slab(Stuff stuff, const glm::vec3& from, const glm::vec3& to);
  /// Of a square section.
  void beam(Stuff stuff, const glm::vec3& from, const glm::vec3& to, float half_side);
  void tube(Stuff stuff, const glm::vec3& from, const glm::vec3& to, float radius);
  /// Two chords that are `depth` apart, with braces in a zigzag between them.
  void truss(Stuff stuff, const glm::vec3& from, const glm::vec3& to, const glm::vec3& depth, float half_side);
  /// About the vertical through the origin. The profile has radii and heights, from the bottom up and then inward.
  void turned(Stuff stuff, std::initializer_list<glm::vec2> profile);

  [[nodiscard]] Mesh finish() && { return std::move(mesh_); }

 private:
  void revolve(Stuff stuff, const glm::mat4& placing, std::uint32_t around, std::initializer_list<glm::vec2> profile);

  Mesh mesh_;
};

}  // namespace app::demos::hangar
