#include "import/gltf/lights.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace myr::import::gltf {
namespace {

std::optional<Light> readLight(const Json& json) {
  constexpr std::array<std::string_view, 3> kKinds{"directional", "point", "spot"};
  constexpr float kRightAngle = std::numbers::pi_v<float> / 2.0F;
  Light light{.name = json["name"].text(),
              .kind = static_cast<LightKind>(std::ranges::find(kKinds, json["type"].textView()) - kKinds.begin()),
              .color = json["color"].vector(glm::vec3(1.0F)),
              .intensity = json["intensity"].factor(1.0F),
              .range = json["range"].factor(0.0F)};
  if (light.kind == LightKind::kSpot) {
    // Exporters round a right angle up, and give a spot with a hard edge the same angle twice.
    light.outer_cone_angle = std::min(json["spot"]["outerConeAngle"].factor(kRightAngle / 2.0F), kRightAngle);
    light.inner_cone_angle =
        std::min(json["spot"]["innerConeAngle"].factor(0.0F), std::nextafter(light.outer_cone_angle, 0.0F));
  }
  if (const Json shadow = json["extensions"]["MYRIAD_light_shadow"]) {
    light.radius = shadow["radius"].factor(0.0F);
    light.no_shadow = shadow["noShadow"].flag();
  }
  return light.fault() == nullptr ? std::optional(light) : std::nullopt;
}

}  // namespace

std::vector<std::optional<Light>> readLights(Document& document) {
  std::vector<std::optional<Light>> lights;
  for (const Json& json : document.root()["extensions"]["KHR_lights_punctual"]["lights"].items()) {
    lights.push_back(readLight(json));
    document.job().skip("lights that are not valid", lights.back() ? 0 : 1);
  }
  return lights;
}

}  // namespace myr::import::gltf
