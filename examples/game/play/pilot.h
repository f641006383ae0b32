// A player: a mech, the camera that follows it or sits in it, and where it aims.
#pragma once

#include "game/common/controls.h"
#include "game/play/paint.h"
#include "game/play/raider.h"

namespace game {

constexpr Side kPilots{.color = {0.3F, 2.0F, 3.5F},
                       .health = 420.0F,
                       .speed = 1.0F,
                       .reload = 1.0F,
                       .damage = 1.0F,
                       .bolt_speed = 1.0F,
                       .enemy_layers = kRaiderLayer,
                       .bolt_mesh = "blue bolt"};

class Pilot {
 public:
  Pilot(const Content& content, uint32_t seat);

  void spawn(glm::vec2 place, float heading);
  void step(World& world, const PilotControls& controls, std::span<const Raider> raiders, float seconds);

  [[nodiscard]] Sight sight(const MyrRect& rect) const;
  [[nodiscard]] glm::vec3 eye() const;
  /// The heading and the pitch of its gaze.
  [[nodiscard]] glm::vec2 gaze() const { return gaze_; }
  /// The chest of the raider that its gun has locked on to.
  [[nodiscard]] const std::optional<glm::vec3>& lock() const { return lock_; }
  /// From 0 to 1, when it can dash again.
  [[nodiscard]] float charge() const { return charge_; }
  [[nodiscard]] uint32_t seat() const { return seat_; }

  Paint paint;
  Mech mech;

 private:
  [[nodiscard]] glm::vec3 forward() const { return standing({}, gaze_.x, gaze_.y)[2]; }
  [[nodiscard]] bool inCockpit() const { return likes_cockpit_ && mech.alive(); }
  glm::vec3 aim(World& world, std::span<const Raider> raiders);

  const Content* content_;
  uint32_t seat_;
  MyrInstanceId cockpit_;
  bool likes_cockpit_ = false;
  glm::vec2 gaze_{};
  float charge_ = 1.0F;
  std::optional<glm::vec3> lock_;
};

}  // namespace game
