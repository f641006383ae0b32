// The enemy. A raider circles the nearest pilot and fires in bursts, or makes for the hamlet if none is near.
// A ghost comes closer, and is cloaked between its bursts.
#pragma once

#include "game/play/mech.h"

namespace game {

constexpr Side kRaiders{.color = {2.6F, 0.5F, 0.03F},
                        .health = 160.0F,
                        .speed = 0.62F,
                        .reload = 1.8F,
                        .damage = 0.45F,
                        .bolt_speed = 0.3F,
                        .enemy_layers = kBodyLayers,
                        .bolt_mesh = "red bolt"};

class Raider {
 public:
  Raider(const Content& content, MyrLiveryId livery, uint32_t number, bool ghost, glm::vec2 place, Dice& dice);

  /// `prey` is the nearest pilot's mech, or null.
  void step(World& world, const Mech* prey, Dice& dice, float seconds);

  /// Whether a pilot's instruments show it.
  [[nodiscard]] bool detected() const { return mech.alive() && mech.looks().gone < 0.5F; }
  [[nodiscard]] bool isGhost() const { return ghost_; }

  Mech mech;

 private:
  bool ghost_;
  bool firing_ = false;
  float seconds_left_;  ///< Of the burst, or of the pause.
  float circling_ = 1.0F;
  glm::vec3 building_;  ///< That it fires at when it has no prey.
};

}  // namespace game
