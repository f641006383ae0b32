// What every demo with mechs shares: the library of parts, a cast that wears them, and feet that find the ground.
#pragma once

#include <functional>

#include "animation/cast.h"
#include "demos/mechs/clips.h"
#include "demos/mechs/ground.h"
#include "demos/mechs/parts.h"
#include "demos/mechs/rig.h"

namespace app::demos::mechs {

/// A mask for a layer.
inline constexpr auto kUpperBody = [] {
  std::array<float, kJointCount> mask{};
  for (std::uint32_t joint = kWaist; joint < kJointCount; ++joint) {
    mask.at(joint) = joint == kWaist ? 1.0F : mask.at(kRig.at(joint).parent);
  }
  return mask;
}();

/// The legs' two clips at one moment.
struct Step {
  [[nodiscard]] glm::vec3 ankle(float side) const {
    return glm::mix(gaitOf(first).ankleAt(phase, side), gaitOf(second).ankleAt(phase, side), fade);
  }

  std::uint32_t first;
  std::uint32_t second;
  float fade;
  float phase;
};

/// Adds the skeleton and the parts of the first `lines` product lines. They must be the model's first nodes, meshes and
/// materials. `detail` scales the edges along a length.
void addLibrary(Model& model, std::uint32_t lines, float detail, Fitter fit = nullptr);

/// `model` has such a library, whose parts are taken out of the instances of `contents`.
Cast castMechs(const MyrContents* model, std::uint32_t lines, std::uint32_t count, Cast::Director director,
               Contents& contents);

MyrLayer layerOf(std::uint32_t clip, double time, float weight);

/// The step of a clip that was asked for.
Step stepOf(const Playback& playback);

/// Plays the step at an x and z. The mech stands as low as its lower foot, and each foot lies on the ground.
void takeStep(Actor& actor, const Step& step, glm::vec2 place, float heading, Footing (*ground)(glm::vec2));

}  // namespace app::demos::mechs
