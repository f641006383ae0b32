// A mech in the fight, whoever steers it.
#pragma once

#include "game/play/mech_body.h"
#include "game/play/world.h"

namespace game {

/// What sets the pilots' mechs apart from the raiders'.
struct Side {
  glm::vec3 color;
  float health;  ///< At a bulk of 1.
  /// These scale what its parts can do.
  float speed;
  float reload;
  float damage;
  float bolt_speed;
  uint32_t enemy_layers;
  const char* bolt_mesh;
};

class Mech {
 public:
  /// It starts unseen, and arrives within a second.
  Mech(const Content& content, const Side& side, MyrLiveryId livery, uint32_t tag, uint32_t layer);

  void equip(const Loadout& loadout);
  /// Puts it there at rest, in full health.
  void spawn(glm::vec2 place, float heading);
  /// Until it is spawned again.
  void withdraw();

  /// `wish` is the way to walk, as a share of its speed. `cloak` is the share of it that should be unseen.
  void step(World& world, glm::vec2 wish, const glm::vec3& target, float cloak, float seconds);
  /// Stands it still, with its gun ahead.
  void exhibit(float time);
  /// Unless it is reloading.
  void fire(World& world, const glm::vec3& target);
  void dash(glm::vec2 way) { velocity_ += 32.0F * way; }
  /// Moves it out of another's way.
  void avoid(const Mech& other);
  /// Returns whether that destroyed it.
  bool hit(World& world, float damage);
  /// Unless it is destroyed.
  void repair(float share) { health_ = alive() ? std::min(health_ + share, 1.0F) : 0.0F; }

  [[nodiscard]] bool alive() const { return health_ > 0.0F; }
  [[nodiscard]] float health() const { return health_; }  ///< From 0 to 1.
  [[nodiscard]] uint32_t tag() const { return tag_; }
  [[nodiscard]] glm::vec2 place() const { return placeOf(stance_.position); }
  [[nodiscard]] glm::vec3 chest() const { return stance_.position + (5.0F * kUp); }
  [[nodiscard]] const Stance& stance() const { return stance_; }
  [[nodiscard]] const Looks& looks() const { return looks_; }
  [[nodiscard]] const Loadout& loadout() const { return loadout_; }
  /// Where to aim at `other`, so that a bolt meets it if it keeps going.
  [[nodiscard]] glm::vec3 leadOn(const Mech& other) const;

 private:
  void walk(glm::vec2 wish, float seconds);
  void trample(World& world, float seconds);

  const Side* side_;
  uint32_t tag_;
  Mesh bolt_;
  MechBody body_;
  Loadout loadout_;
  Stance stance_;
  Looks looks_;
  glm::vec2 velocity_{};
  float health_ = 0.0F;
};

}  // namespace game
