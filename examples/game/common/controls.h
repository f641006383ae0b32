// What the players do in one frame, whether through a window or a script.
#pragma once

#include <array>
#include <glm/glm.hpp>

#include "game/common/layers.h"

namespace game {

struct PilotControls {
  glm::vec2 walk{};   ///< Right and ahead, each from -1 to 1.
  glm::vec2 look{};   ///< Radians to the left, and up.
  glm::ivec2 menu{};  ///< Steps right and down.
  bool fire = false;
  bool dash = false;
  bool toggle_cockpit = false;
};

struct Controls {
  std::array<PilotControls, kMostPilots> pilots;
  bool toggle_garage = false;
  bool toggle_split = false;
  bool save = false;
  bool load = false;
};

}  // namespace game
