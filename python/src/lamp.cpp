#include "lamp.h"

#include <utility>

#include "common/failure.h"

namespace app::python {

Lamp::Lamp(MyrRenderer* renderer, const ModelLight& own, std::uint32_t world) : renderer_(renderer), own_(own) {
  own_.light.world = world;
}

void Lamp::checkMove(const glm::dmat4& world_from_object) const {
  constexpr double kFurthest = 1.0e18;
  const glm::dmat4 placed = toMatrix(toTransform(world_from_object * own_.model_from_light));
  if (glm::length(placed[3]) >= kFurthest) throw UsageError("it puts a light too far away");
  if (own_.light.kind != MYR_LIGHT_POINT && !std::isnormal(glm::length(placed[2])))
    throw UsageError("it leaves a light with no direction");
}

void Lamp::move(const glm::dmat4& world_from_object) {
  world_from_light_ = toTransform(world_from_object * own_.model_from_light);
  update();
}

void Lamp::setWorld(std::uint32_t world) {
  own_.light.world = world;
  update();
}

void Lamp::setVisible(bool visible) {
  visible_ = visible;
  update();
}

void Lamp::update() {
  if (!visible_) {
    switchOff();
  } else if (id_.value != 0) {
    call(myrSetLight, renderer_, id_, &own_.light, &world_from_light_);
  } else {
    id_ = get<MyrLightId>(myrAddLight, renderer_, &own_.light, &world_from_light_);
  }
}

void Lamp::switchOff() {
  if (id_.value != 0) myrRemoveLight(renderer_, std::exchange(id_, {}), nullptr);
}

}  // namespace app::python
