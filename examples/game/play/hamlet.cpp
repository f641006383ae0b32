#include "game/play/hamlet.h"

#include "game/common/layers.h"

namespace game {

Hamlet::Hamlet(const Content& content, Effects& effects)
    : renderer_(content.renderer),
      effects_(&effects),
      flag_(content.place(content.props.mesh("flag"), standing(kFlagTop, 0.0F),
                          {.user_data = tagOf(Kind::kFlag), .shader = content.flag_shader, .layers = kLooseLayer})) {
  std::ignore = content.place(content.props.mesh("pole"), standing(kFlagTop, 0.0F), {.layers = kLooseLayer});
  for (const Plot& plot : kPlots) {
    const Library& library = buildings.empty() ? content.props : content.forest;
    buildings.emplace_back(content, library, library.mesh(plot.mesh, plot.variant), plot.transform(),
                           tagOf(Kind::kBuilding, countOf(buildings)));
  }
}

uint32_t Hamlet::knockDown(const glm::vec3& position, float radius, const glm::vec3& velocity) {
  uint32_t count = 0;
  for (Building& building : buildings) count += building.knockDown(*effects_, position, radius, velocity);
  return count;
}

void Hamlet::step(float time, const glm::vec3& flag_color) {
  for (Building& building : buildings) building.crumble(*effects_);
  const MyrValues values{
      {flag_color.r, flag_color.g, flag_color.b, std::fmod(kFlagRadiansASecond * time, glm::two_pi<float>())}};
  call(myrSetInstanceValues, renderer_, 1U, &flag_, &values);
}

float Hamlet::intact() const {
  float pieces = 0.0F;
  float lost = 0.0F;
  for (const Building& building : buildings) {
    pieces += static_cast<float>(building.lost().size());
    lost += static_cast<float>(std::count(building.lost().begin(), building.lost().end(), true));
  }
  return 1.0F - (lost / pieces);
}

}  // namespace game
