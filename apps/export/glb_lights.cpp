#include "export/glb_lights.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>

#include "animation/model_lights.h"

namespace app {
namespace {

constexpr const char* kLightsExtension = "KHR_lights_punctual";
constexpr const char* kShadowExtension = "MYRIAD_light_shadow";

}  // namespace

void GlbLights::add(const MyrLight& light, Json& node) {
  // glTF's colours stop at 1.
  const float excess = std::max(std::ranges::max(light.color), 1.0F);
  Json json = named(light.name, {{"type", kLightKindNames.at(light.kind)},
                                 {"color", toJson(glm::make_vec3(light.color) / excess)},
                                 {"intensity", double{light.intensity} * excess}});
  if (light.kind != MYR_LIGHT_DIRECTIONAL && light.range > 0.0F) json["range"] = light.range;
  if (light.kind == MYR_LIGHT_SPOT) {
    // As a float, a right angle is a little more than one.
    json["spot"] = {{"innerConeAngle", light.inner_cone_angle},
                    {"outerConeAngle", std::min<double>(light.outer_cone_angle, std::numbers::pi / 2.0)}};
  }
  if (light.radius > 0.0F || light.no_shadow) {
    json["extensions"][kShadowExtension] = {{"radius", light.radius}, {"noShadow", light.no_shadow}};
    has_shadows_extension_ = true;
  }
  node["extensions"][kLightsExtension]["light"] = append(lights_, std::move(json));
}

void GlbLights::describe(Json& document) const {
  if (lights_.empty()) return;
  document["extensions"][kLightsExtension]["lights"] = lights_;
  document["extensionsUsed"].push_back(kLightsExtension);
  if (has_shadows_extension_) document["extensionsUsed"].push_back(kShadowExtension);
}

}  // namespace app
