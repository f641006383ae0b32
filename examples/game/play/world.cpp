#include "game/play/world.h"

namespace game {

void World::explode(const glm::vec3& position, float radius, const glm::vec3& push) {
  effects.flare({position, 0.5F + radius, {4.0F, 1.4F, 0.1F}}, 0.15F + (0.12F * radius));
  effects.throwSparks(position, 2 + static_cast<int>(4.0F * radius), 8.0F + (2.0F * radius));
  hamlet.knockDown(position, 0.7F * radius, push);
  woods.blast(position, 3.0F + (1.5F * radius));
}

void World::step(float seconds, const glm::vec3& flag_color) {
  time += seconds;
  impacts = shots.step(seconds);
  for (const Impact& impact : impacts)
    explode(impact.position, impact.gun.blast, (4.0F * kUp) - (3.0F * impact.direction));
  for (const glm::vec3& trunk : woods.step(seconds)) effects.throwSparks(trunk, 4, 8.0F);
  hamlet.step(time, flag_color);
  effects.step(seconds);
}

}  // namespace game
