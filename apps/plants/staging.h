// How a scene's plants behave, and what a demo's script does to them, apart from any renderer.
#pragma once

#include <myriad/plants.h>
#include <myriad/rays.h>

#include <glm/glm.hpp>

#include <array>
#include <functional>
#include <map>
#include <vector>

namespace app {

/// Time passes in steps of this length, whatever the frame rate.
constexpr double kStepSeconds = 1.0 / 60.0;

constexpr float kFastestWind = 60.0F;

struct Wind {
  bool operator==(const Wind&) const = default;

  float speed = 0.0F;    ///< Metres a second.
  float heading = 0.0F;  ///< That it blows toward, in radians from +X to +Z.
  float gusts = 0.5F;
};

/// What happens within one step.
struct Moves {
  std::vector<MyrCollider> colliders;
  std::vector<MyrRay> shots;
};

struct Staging {
  struct Kind {
    MyrSpecies species{.struct_size = sizeof(MyrSpecies)};
    float draw_distance = 0.0F;
  };

  Wind wind;
  std::map<std::uint32_t, Kind> kinds;  ///< By mesh. Other plants take the defaults.
  /// For the step that ends at `step * kStepSeconds` of the cast's time. May be empty.
  std::function<Moves(std::uint64_t step)> script;
  std::uint32_t tracer_mesh = MYR_NONE;  ///< Shows a shot's path. It runs from 0 to 1 along Z.
};

using Capsule = std::array<glm::dvec3, 2>;

inline MyrCollider sweep(const Capsule& from, const Capsule& to, float radius, float force) {
  MyrCollider collider{.struct_size = sizeof collider, .radius = radius, .force = force};
  for (std::size_t end = 0; end < to.size(); ++end) {
    for (int axis = 0; axis < 3; ++axis) {
      collider.ends[end][axis] = to[end][axis];
      collider.moved[end][axis] = static_cast<float>(to[end][axis] - from[end][axis]);
    }
  }
  return collider;
}

inline MyrRay segment(const glm::dvec3& from, const glm::dvec3& to, std::uint32_t ignore = 0) {
  return {.struct_size = sizeof(MyrRay),
          .ignore = ignore,
          .origin = {from.x, from.y, from.z},
          .target = {to.x, to.y, to.z}};
}

}  // namespace app
