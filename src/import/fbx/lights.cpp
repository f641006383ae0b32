#include "import/fbx/lights.h"

#include <algorithm>

#include "import/fbx/aimer.h"

namespace myr::import::fbx {
namespace {

enum LightType : std::uint8_t { kPointLight, kDirectionalLight, kSpotLight, kAreaLight, kVolumeLight, kLightTypes };

/// FBX has the whole width of a cone, in degrees.
float halfAngle(double degrees) { return static_cast<float>(glm::radians(std::clamp(degrees, 0.0, 180.0)) / 2.0); }

Light readLight(const Document& document, const Properties& lamp) {
  const std::size_t type = lamp.choice("LightType", kLightTypes);
  if (type > kSpotLight) document.job().note("area and volume lights, which become points", 1);
  Light light{.kind = type == kDirectionalLight ? LightKind::kDirectional : LightKind::kPoint,
              .color = glm::max(lamp.vector("Color", glm::dvec3(1.0)), 0.0)};

  // FBX has no unit of light. Where one fades with the square of the file's lengths, it is brought to metres. Blender
  // fades in metres whatever the file's unit.
  constexpr double kSquareDecay = 2.0;
  const bool is_per_unit =
      type != kDirectionalLight && lamp.number("DecayType") == kSquareDecay && document.tool() != Tool::kBlender;
  const double strength = std::max(lamp.number("Intensity", 100.0), 0.0) / 100.0;
  light.intensity = static_cast<float>(is_per_unit ? strength * document.unit() * document.unit() : strength);
  if (type != kDirectionalLight && lamp.flag("EnableFarAttenuation", false)) {
    light.range = static_cast<float>(std::max(lamp.number("FarAttenuationEnd"), 0.0) * document.unit());
  }
  if (type != kSpotLight) return light;

  constexpr double kNarrowestDegrees = 0.01;
  const double outer = lamp.number("OuterAngle", lamp.number("Cone angle", lamp.number("ConeAngle", 45.0)));
  light.kind = LightKind::kSpot;
  light.outer_cone_angle = halfAngle(std::max(outer, kNarrowestDegrees));
  light.inner_cone_angle = std::min(halfAngle(lamp.number("InnerAngle", lamp.number("HotSpot"))),
                                    std::nextafter(light.outer_cone_angle, 0.0F));
  return light;
}

}  // namespace

void addLights(const Document& document, const Hierarchy& hierarchy) {
  SceneDescription& scene = document.job().source().scene;
  Aimer aimer(scene, hierarchy);
  for (std::size_t i = 0; i < hierarchy.models().size(); ++i) {
    const Model& model = hierarchy.models()[i];
    const Object* lamp = attributeOf(*model.object, "Light");
    if (lamp == nullptr || !model.is_shown || !lamp->properties.flag("CastLightOnObject", true)) continue;
    Light& light = scene.lights.emplace_back(readLight(document, lamp->properties));
    light.name = model.object->name;
    light.node = static_cast<std::uint32_t>(scene.nodes.size());
    aimer.addNode(i, {0.0, -1.0, 0.0}, {0.0, 0.0, -1.0});
  }
}

}  // namespace myr::import::fbx
