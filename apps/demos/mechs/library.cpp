// The model of `demo:mechs`: one skeleton that carries every part, the ground, and the cameras. crowd.h makes the
// mechs.
#include "demos/demos.h"
#include "demos/mechs/parts.h"
#include "demos/mechs/troop.h"

namespace app::demos {

myriad::Source makeMechs(double size) {
  using namespace mechs;
  const auto detail = static_cast<float>(std::sqrt(size));
  Model model;
  addLibrary(model, kLines, detail);
  const std::uint32_t sand =
      model.addMaterial({.name = "ground", .base_color = {1.0F, 1.0F, 1.0F, 1.0F}, .roughness = 0.95F});
  model.place(model.addMesh(makeGround(sand, detail)), glm::dmat4(1.0));

  const auto above = [](glm::vec2 place, float height) {
    return glm::vec3(place.x, footingAt(place).height + height, place.y);
  };
  model.addCamera("parade", above({-25.0F, 107.0F}, 15.0F), above({4.0F, 48.0F}, 0.0F), 42.0);
  model.addCamera("close", above({-6.5F, 9.0F}, 4.4F), above({0.0F, 0.5F}, 4.1F), 52.0);
  model.addCamera("aerial", {-70.0, 105.0, 140.0}, {0.0, -8.0, 12.0}, 45.0);
  return model.toSource();
}

}  // namespace app::demos
