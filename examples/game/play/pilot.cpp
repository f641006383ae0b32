#include "game/play/pilot.h"

namespace game {

Pilot::Pilot(const Content& content, uint32_t seat)
    : paint(content, Livery::load(content, "pilot" + std::to_string(seat))),
      mech(content, kPilots, paint.id(), tagOf(Kind::kPilot, seat), bodyLayer(seat)),
      content_(&content),
      seat_(seat),
      cockpit_(content.place(content.props.mesh("cockpit"), glm::mat4(1.0F),
                             {.user_data = tagOf(Kind::kCockpit, seat), .layers = cockpitLayer(seat)})) {
  Loadout loadout;
  loadout.lines.fill(seat == 0 ? 0 : 4);
  mech.equip(loadout);
}

void Pilot::spawn(glm::vec2 place, float heading) {
  mech.spawn(place, heading);
  gaze_ = {heading, -0.09F};
}

void Pilot::step(World& world, const PilotControls& controls, std::span<const Raider> raiders, float seconds) {
  likes_cockpit_ = likes_cockpit_ != controls.toggle_cockpit;
  gaze_ = {gaze_.x + controls.look.x, std::clamp(gaze_.y + controls.look.y, -0.6F, 0.35F)};

  const glm::vec2 ahead = aheadOf(gaze_.x);
  glm::vec2 wish = (controls.walk.x * rightOf(ahead)) + (controls.walk.y * ahead);
  wish /= std::max(glm::length(wish), 1.0F);
  charge_ = std::min(charge_ + (seconds / 2.0F), 1.0F);
  if (controls.dash && charge_ == 1.0F && mech.alive()) {
    charge_ = 0.0F;
    mech.dash(wish != glm::vec2(0.0F) ? glm::normalize(wish) : ahead);
    world.effects.flare({mech.chest(), 2.5F, 0.5F * kPilots.color}, 0.4F);
  }

  const glm::vec3 target = aim(world, raiders);
  mech.step(world, wish, target, 0.0F, seconds);
  if (controls.fire) mech.fire(world, target);
  content_->move(cockpit_, standing(eye(), gaze_.x, gaze_.y));
}

glm::vec3 Pilot::aim(World& world, std::span<const Raider> raiders) {
  // The line of sight starts beside the mech, so that nothing behind that is aimed at.
  const glm::vec3 start = eye() + (forward() * (glm::dot(mech.chest() - eye(), forward()) + 4.0F));
  glm::vec3 target = start + (forward() * world.shots.findRange(seat_, start, forward()));

  lock_.reset();
  float nearest = std::cos(0.08F);
  for (const Raider& raider : raiders) {
    const float cosine = glm::dot(glm::normalize(raider.mech.chest() - eye()), forward());
    if (!raider.detected() || cosine < nearest) continue;
    nearest = cosine;
    lock_ = raider.mech.chest();
    target = mech.leadOn(raider.mech);
  }
  return target;
}

glm::vec3 Pilot::eye() const {
  const Stance& stance = mech.stance();
  if (inCockpit())
    return stance.position +
           (kUp * (6.9F + (0.1F * stance.pace * std::sin(2.0F * glm::two_pi<float>() * stance.strides))));
  const glm::vec2 shoulder = mech.place() + (3.6F * rightOf(aheadOf(gaze_.x)));
  return glm::vec3(shoulder.x, stance.position.y + 8.8F, shoulder.y) - (18.0F * forward());
}

Sight Pilot::sight(const MyrRect& rect) const {
  const float aspect = static_cast<float>(rect.width) / static_cast<float>(rect.height);
  // From behind, the near plane is far out, so that a bough just before the camera does not blind it.
  Sight sight{
      .camera = {eye(), eye() + (10.0F * forward()), engine::perspective(1.75F, aspect, inCockpit() ? 0.3F : 5.0F)},
      .rect = rect,
      .layers = kOutdoorLayers,
      .glass_layers = kBuildingLayer | kLooseLayer,
      .casting_layers = kCastingLayers};
  if (inCockpit()) {
    // Only this pilot sees the cockpit. The body is still in the shadows, in the lake and in the other's sight.
    sight.layers = (sight.layers & ~bodyLayer(seat_)) | cockpitLayer(seat_);
    sight.glass_layers |= cockpitLayer(seat_);
  }
  return sight;
}

}  // namespace game
