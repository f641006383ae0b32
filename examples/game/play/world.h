// All that the mechs act on.
#pragma once

#include "game/play/hamlet.h"
#include "game/play/shots.h"
#include "game/play/woods.h"

namespace game {

struct World {
  World(const Content& content, float density)
      : effects(content), woods(content, density), hamlet(content, effects), shots(content) {}
  World(World&&) = delete;

  /// Throws sparks, brings down the walls nearby, and fells trees.
  void explode(const glm::vec3& position, float radius, const glm::vec3& push = {});
  /// Shots do their damage here, but for that to mechs, which is left to whoever reads `impacts`.
  void step(float seconds, const glm::vec3& flag_color);

  Effects effects;
  Woods woods;
  Hamlet hamlet;
  Shots shots;
  std::vector<Impact> impacts;  ///< Of the last step.
  float time = 0.0F;
};

}  // namespace game
