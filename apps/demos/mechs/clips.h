// The mechs' clips. Each loops, and is worked out from a path for the feet and a posture for the rest.
#pragma once

#include <glm/glm.hpp>

#include <cstdint>

#include "demos/model.h"

namespace app::demos::mechs {

enum Clip : std::uint8_t { kIdle, kWalk, kRun, kAim, kGuard, kWave, kRecoil, kClipCount };

/// How the legs move in a clip.
struct Gait {
  /// How far the ground must pass under it in one loop.
  [[nodiscard]] float travel() const { return stride / contact; }
  /// Where an ankle is over level ground. `phase` is in loops; `side` is 1 on the left, and -1 on the right.
  [[nodiscard]] glm::vec3 ankleAt(float phase, float side) const;

  const char* name;
  float seconds;
  float crouch;
  float lead = 0.0F;     ///< Of the left foot, when it stands.
  float stride = 0.0F;   ///< Of a foot while it is on the ground.
  float contact = 1.0F;  ///< The share of the loop for which it is.
  float lift = 0.0F;
};

const Gait& gaitOf(std::uint32_t clip);

/// Adds the joints, which must be the model's first nodes, and the clips.
void addRig(Model& model);

}  // namespace app::demos::mechs
