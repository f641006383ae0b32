#include "import/fbx/factors.h"

#include <algorithm>
#include <array>

#include "import/classic_maps.h"

namespace myr::import::fbx {
namespace {

/// The names of a physical shader's properties, after its prefix. It is known by its colour and its roughness.
struct PhysicalShader {
  std::string_view prefix;
  std::string_view color;
  std::string_view color_weight;
  std::string_view roughness;
  std::string_view metallic;
  std::string_view emissive;
  std::string_view emissive_weight;
};

constexpr auto kPhysicalShaders = std::to_array<PhysicalShader>({
    {"Maya|", "baseColor", "base", "specularRoughness", "metalness", "emissionColor", "emission"},
    {"Maya|", "base_color", "", "roughness", "metallic", "emissive", "emissive_intensity"},
    {"3dsMax|Parameters|", "base_color", "base_weight", "roughness", "metalness", "emit_color", "emission"},
    {"3dsMax|Parameters|", "base_color", "base_weight", "specular_roughness", "base_metalness", "emission_color",
     "emission_weight"},
    {"3dsMax|main|", "baseColor", "", "roughness", "metalness", "emissionColor", ""},
    {"3dsMax|main|", "basecolor", "", "roughness", "metalness", "emit_color", ""},
});

float toShare(double number) { return static_cast<float>(std::clamp(number, 0.0, 1.0)); }

bool isOfShader(const Properties& properties, const PhysicalShader& shader) {
  return properties.has(formatted("{}{}", shader.prefix, shader.color)) &&
         properties.has(formatted("{}{}", shader.prefix, shader.roughness));
}

void readPhysicalFactors(const Properties& properties, const PhysicalShader& shader, Material& material) {
  const auto named = [&](std::string_view name) { return formatted("{}{}", shader.prefix, name); };
  if (!isOfShader(properties, shader)) return;
  material.base_color = {properties.vector(named(shader.color)) * properties.number(named(shader.color_weight), 1.0),
                         1.0};
  material.emissive = properties.vector(named(shader.emissive)) * properties.number(named(shader.emissive_weight), 1.0);
  material.metallic = toShare(properties.number(named(shader.metallic)));
  material.roughness = toShare(properties.number(named(shader.roughness)));
  // 3ds Max can take a glossiness in its place.
  if (properties.flag(named("roughness_inv"), false) || properties.number(named("useGlossiness")) == 1.0) {
    material.roughness = 1.0F - material.roughness;
  }
}

/// A colour times its factor. Files also hold that product, under the plain name.
glm::dvec3 readColor(const Properties& properties, const std::string& name, double fallback) {
  if (!properties.has(name + "Color")) return properties.vector(name, glm::dvec3(fallback));
  return properties.vector(name + "Color") * properties.number(name + "Factor", 1.0);
}

double readOpacity(const Properties& properties) {
  const glm::dvec3 clear = properties.vector("TransparentColor", glm::dvec3(1.0));
  const double share = properties.number("TransparencyFactor") * (clear.r + clear.g + clear.b) / 3.0;
  return properties.number("Opacity", 1.0 - share);
}

}  // namespace

float readEmissiveMapWeight(const Document& document, const Object& material) {
  const Properties& properties = material.properties;
  for (const PhysicalShader& shader : kPhysicalShaders) {
    if (isOfShader(properties, shader))
      return static_cast<float>(properties.number(formatted("{}{}", shader.prefix, shader.emissive_weight), 1.0));
  }
  // 3ds Max leaves the factor at zero when a map stands in for it.
  const double factor = properties.number("EmissiveFactor", 1.0);
  return factor == 0.0 && document.tool() == Tool::kMax ? 1.0F : static_cast<float>(factor);
}

Material readFactors(const Document& document, const Object& material) {
  const Properties& properties = material.properties;
  Material result{.name = material.name};
  result.base_color = {readColor(properties, "Diffuse", result.base_color.r), 1.0};
  result.emissive = readColor(properties, "Emissive", 0.0);
  const double shininess = properties.number("ShininessExponent", properties.number("Shininess", -1.0));
  if (shininess >= 0.0 && document.tool() == Tool::kBlender) {
    // Blender writes its principled shader's roughness and metalness so.
    result.roughness = toShare(1.0 - (std::sqrt(shininess) / 10.0));
    result.metallic = toShare(properties.number("ReflectionFactor"));
  } else if (shininess >= 0.0) {
    result.roughness = roughnessFromShininess(static_cast<float>(shininess));
  }
  for (const PhysicalShader& shader : kPhysicalShaders) readPhysicalFactors(properties, shader, result);

  // Exporters disagree on which way transparency runs, and nobody means a surface to vanish: none at all is opaque.
  if (const double opacity = readOpacity(properties); opacity > 0.0 && opacity < 1.0) {
    result.base_color.a = static_cast<float>(opacity);
    result.alpha_mode = AlphaMode::kBlend;
  }
  return result;
}

}  // namespace myr::import::fbx
