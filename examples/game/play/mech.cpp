#include "game/play/mech.h"

#include "game/common/land.h"

namespace game {
namespace {

/// The share of the way that something covers in `seconds`, as it eases toward its goal.
float eased(float rate, float seconds) { return 1.0F - std::exp(-rate * seconds); }

}  // namespace

Mech::Mech(const Content& content, const Side& side, MyrLiveryId livery, uint32_t tag, uint32_t layer)
    : side_(&side),
      tag_(tag),
      bolt_(content.props.mesh(side.bolt_mesh)),
      body_(content, livery, tag, layer),
      looks_{.color = side.color} {
  withdraw();
}

void Mech::equip(const Loadout& loadout) {
  loadout_ = loadout;
  body_.equip(loadout);
}

void Mech::spawn(glm::vec2 place, float heading) {
  stance_ = {.position = onGround(place), .heading = heading, .target = onGround(place + (50.0F * aheadOf(heading)))};
  velocity_ = {};
  health_ = 1.0F;
  body_.pose(stance_, 0.0F);
}

void Mech::withdraw() {
  health_ = 0.0F;
  looks_.gone = 1.0F;
  body_.dress(looks_, 0.0F);
}

void Mech::step(World& world, glm::vec2 wish, const glm::vec3& target, float cloak, float seconds) {
  if (alive()) {
    stance_.target = target;
    stance_.since_shot += seconds;
    walk(wish, seconds);
    body_.pose(stance_, world.time);
    trample(world, seconds);
  }
  const float gone = alive() ? cloak : 1.0F;
  looks_.gone = std::clamp(gone, looks_.gone - (1.5F * seconds), looks_.gone + (0.9F * seconds));
  looks_.flash = std::max(looks_.flash - (7.0F * seconds), 0.0F);
  body_.dress(looks_, world.time);
}

void Mech::walk(glm::vec2 wish, float seconds) {
  constexpr float kStride = 7.5F;
  const float wading = stance_.position.y < kWaterLevel ? 0.7F : 1.0F;
  velocity_ = glm::mix(velocity_, wish * loadout_.speed() * side_->speed * wading, eased(4.0F, seconds));
  const glm::vec2 next = place() + (seconds * velocity_);
  stance_.position = onGround(next * std::min(kArenaRadius / glm::length(next), 1.0F));

  // The legs follow the way that it goes, or back along it if its target is behind.
  const float speed = glm::length(velocity_);
  const glm::vec2 to_target = placeOf(stance_.target) - place();
  const float gear = glm::dot(velocity_, to_target) < -0.3F * speed * glm::length(to_target) ? -1.0F : 1.0F;
  const float heading = headingOf(speed > 1.0F ? gear * velocity_ : to_target);
  stance_.heading += turnBetween(stance_.heading, heading) * eased(6.0F, seconds);
  stance_.strides += gear * std::min(speed, 14.0F) * seconds / kStride;
  stance_.pace = glm::smoothstep(0.0F, 5.0F, speed);
}

void Mech::trample(World& world, float seconds) {
  const glm::vec3 velocity(velocity_.x, 0.0F, velocity_.y);
  world.woods.push(stance_.position, chest(), 1.9F, seconds * velocity);
  for (const float height : {1.5F, 5.0F}) {
    const uint32_t pieces = world.hamlet.knockDown(stance_.position + (height * kUp), 1.8F, 0.8F * velocity);
    if (pieces > 0) velocity_ *= 0.6F;
  }
}

void Mech::exhibit(float time) {
  const glm::vec3 ahead = transformed(standing(stance_.position, stance_.heading), {-4.0F, 0.0F, 20.0F});
  body_.pose({.position = stance_.position, .heading = stance_.heading, .target = ahead}, time);
  body_.dress({.color = looks_.color}, time);
}

void Mech::fire(World& world, const glm::vec3& target) {
  Gun gun = loadout_.gun();
  if (!alive() || stance_.since_shot < gun.reload * side_->reload) return;
  stance_.since_shot = 0.0F;
  gun.damage *= side_->damage;
  gun.speed *= side_->bolt_speed;
  const glm::vec3 muzzle = body_.muzzle();
  // A target that is nearer than the end of the gun must not turn the shot around.
  const glm::vec3 way = glm::normalize(target - (glm::distance(target, chest()) < 10.0F ? chest() : muzzle));
  world.shots.fire(bolt_, muzzle, way, gun, kCoverLayers | side_->enemy_layers, side_->color);
  world.effects.flare({muzzle, 0.9F, side_->color}, 0.1F);
}

void Mech::avoid(const Mech& other) {
  constexpr float kRoom = 5.5F;
  const glm::vec2 away = place() - other.place();
  const float apart = glm::length(away);
  if (other.alive() && apart > 0.0F && apart < kRoom)
    stance_.position = onGround(glm::mix(place(), other.place() + (kRoom * away / apart), 0.5F));
}

bool Mech::hit(World& world, float damage) {
  if (!alive()) return false;
  looks_.flash = 1.0F;
  health_ = std::max(health_ - (damage / (side_->health * loadout_.bulk())), 0.0F);
  if (!alive()) world.explode(chest(), 6.0F);
  return !alive();
}

glm::vec3 Mech::leadOn(const Mech& other) const {
  const float flight = glm::distance(chest(), other.chest()) / (loadout_.gun().speed * side_->bolt_speed);
  return other.chest() + (flight * glm::vec3(other.velocity_.x, 0.0F, other.velocity_.y));
}

}  // namespace game
