#include "game/replay/autopilot.h"

namespace game {

glm::vec2 lookAt(const Pilot& pilot, const glm::vec3& point) {
  const glm::vec3 way = point - pilot.eye();
  return {turnBetween(pilot.gaze().x, headingOf(placeOf(way))),
          std::atan2(way.y, glm::length(placeOf(way))) - pilot.gaze().y};
}

glm::vec2 walkTo(const Pilot& pilot, glm::vec2 place) {
  const glm::vec2 offset = place - pilot.mech.place();
  const glm::vec2 ahead = aheadOf(pilot.gaze().x);
  return glm::vec2(glm::dot(offset, rightOf(ahead)), glm::dot(offset, ahead)) / std::max(glm::length(offset), 6.0F);
}

PilotControls fightRaiders(const Battle& battle, const Pilot& pilot, float seconds) {
  const Raider* nearest = nullptr;
  float distance = INFINITY;
  for (const Raider& raider : battle.raiders()) {
    const float apart = glm::distance(raider.mech.place(), pilot.mech.place());
    if (!raider.mech.alive() || apart > distance) continue;
    nearest = &raider;
    distance = apart;
  }
  const float turn = 2.0F * seconds;
  if (nearest == nullptr) {
    return {.walk = walkTo(pilot, {2.0F + (10.0F * static_cast<float>(pilot.seat())), 25.0F}),
            .look = glm::clamp(lookAt(pilot, onGround(kHamlet) + (3.0F * kUp)), -turn, turn)};
  }
  return {.walk = {std::sin(0.6F * battle.world().time), std::clamp((distance - 35.0F) / 20.0F, -1.0F, 0.6F)},
          .look = glm::clamp(lookAt(pilot, nearest->mech.chest()), -turn, turn),
          .fire = distance < 90.0F};
}

}  // namespace game
