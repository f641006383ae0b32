#include "game/play/raider.h"

namespace game {

Raider::Raider(const Content& content, MyrLiveryId livery, uint32_t number, bool ghost, glm::vec2 place, Dice& dice)
    : mech(content, kRaiders, livery, tagOf(Kind::kRaider, number), kRaiderLayer),
      ghost_(ghost),
      seconds_left_(dice.between(3.0F, 5.0F)),
      building_(transformed(kPlots.at(dice.below(kPlots.size())).transform(), 3.0F * kUp)) {
  Loadout loadout;
  for (uint32_t& line : loadout.lines) line = dice.below(kLines.size());
  mech.equip(loadout);
  mech.spawn(place, headingOf(-place));
}

void Raider::step(World& world, const Mech* prey, Dice& dice, float seconds) {
  seconds_left_ -= seconds;
  if (seconds_left_ <= 0.0F) {
    firing_ = !firing_;
    seconds_left_ = firing_ ? dice.between(1.5F, 2.5F) : dice.between(2.0F, 4.0F);
    circling_ = dice.below(2) == 0 ? 1.0F : -1.0F;
  }

  const bool hunting = prey != nullptr && (ghost_ || glm::distance(prey->place(), mech.place()) < 75.0F);
  // It leads its prey by too little, so a pilot who keeps moving is seldom hit.
  const glm::vec3 target = hunting ? glm::mix(prey->chest(), mech.leadOn(*prey), 0.6F) : building_;
  const glm::vec2 offset = placeOf(target) - mech.place();
  const float distance = glm::length(offset);
  const float closing = std::clamp((distance - (ghost_ ? 22.0F : 38.0F)) / 10.0F, -1.0F, 1.0F);
  const glm::vec2 ahead = aheadOf(headingOf(offset));
  const glm::vec2 wish = glm::normalize((closing * ahead) + (0.6F * circling_ * rightOf(ahead)));

  const bool attacking = firing_ && distance < 70.0F;
  const bool cloaked = ghost_ && !attacking && mech.looks().flash == 0.0F;
  mech.step(world, (cloaked ? 1.5F : 1.0F) * wish, target, cloaked ? 0.93F : 0.0F, seconds);
  if (attacking && detected()) mech.fire(world, target + dice.offset(hunting ? 1.5F : 3.0F));
}

}  // namespace game
