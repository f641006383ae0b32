#include "game/play/effects.h"

#include "game/common/land.h"
#include "game/common/layers.h"

namespace game {

void Effects::throwSparks(const glm::vec3& position, int count, float speed) {
  for (int i = 0; i < count; ++i) {
    const glm::vec3 velocity = dice_.offset(speed) + (0.5F * speed * kUp);
    const glm::mat4 transform = pointing(position, velocity);
    tumble(content_->place(spark_, transform, {.layers = kSparkLayer}), transform, position, velocity,
           dice_.between(0.03F, 0.06F) * speed);
  }
}

void Effects::tumble(MyrInstanceId instance, const glm::mat4& transform, const glm::vec3& middle,
                     const glm::vec3& velocity, float seconds) {
  fragments_.push_back({.instance = instance,
                        .centred = glm::translate(glm::mat4(1.0F), -middle) * transform,
                        .position = middle,
                        .velocity = velocity + dice_.offset(1.5F),
                        .axis = glm::normalize(dice_.offset(1.0F)),
                        .seconds_left = seconds});
}

void Effects::Fragment::fall(float seconds) {
  constexpr float kGravity = 16.0F;
  seconds_left -= seconds;
  velocity.y -= kGravity * seconds;
  position += seconds * velocity;
  if (const float floor = heightAt(placeOf(position)) + 0.3F; position.y < floor) {
    position.y = floor;
    velocity *= glm::vec3(0.5F, -0.3F, 0.5F);
  }
  angle += 0.6F * glm::length(placeOf(velocity)) * seconds;
}

void Effects::step(float seconds) {
  for (Flare& each : flares_) each.age += seconds;
  std::erase_if(flares_, [](const Flare& each) { return each.age >= each.seconds; });

  std::vector<MyrInstanceId> instances;
  std::vector<MyrTransform> transforms;
  for (Fragment& fragment : fragments_) {
    fragment.fall(seconds);
    if (fragment.seconds_left <= 0.0F) {
      call(myrRemoveInstance, content_->renderer, fragment.instance);
      continue;
    }
    const glm::mat4 turned =
        glm::rotate(glm::translate(glm::mat4(1.0F), fragment.position), fragment.angle, fragment.axis);
    const float size = std::clamp(fragment.seconds_left / 0.3F, 0.05F, 1.0F);
    instances.push_back(fragment.instance);
    transforms.push_back(toTransform(glm::scale(turned, glm::vec3(size)) * fragment.centred));
  }
  std::erase_if(fragments_, [](const Fragment& fragment) { return fragment.seconds_left <= 0.0F; });
  call(myrMoveInstances, content_->renderer, countOf(instances), instances.data(), transforms.data());
}

void Effects::addGlows(std::vector<Glow>& glows) const {
  for (std::size_t i = flares_.size(); i-- > 0;) {
    const auto& [glow, seconds, age] = flares_[i];
    const float left = 1.0F - (age / seconds);
    glows.push_back({glow.position, glow.radius * (1.5F - left), glow.color * left * left});
  }
}

}  // namespace game
