#include "import/classic_maps.h"

#include <algorithm>

#include "core/error.h"

namespace myr::import {
namespace {

Map readMap(ImportJob& job, ImageLibrary& library, const ClassicMap& from, ImageKind kind) {
  if (from.path.empty()) return {};
  std::string path = from.path;
  std::ranges::replace(path, '\\', '/');
  const std::string name = path.substr(path.rfind('/') + 1);
  Map map = from.placement;
  map.image = library.use(formatted("image \"{}\"", path), name, kind, [&] {
    return from.embedded.empty() ? job.readSiblingOrNamesake(path) : Bytes(from.embedded.begin(), from.embedded.end());
  });
  return map.image == kNone ? Map{} : map;
}

/// Heights are grey, and normals are mostly blue.
bool holdsNormals(const Image& image) {
  const auto blue = std::ranges::count_if(
      image.texels, [](glm::u8vec4 texel) { return texel.b > 160 && texel.b > std::min(texel.r, texel.g) + 32; });
  return 4 * blue > std::ssize(image.texels);
}

/// An opacity map is the alpha of its image if that has any, and otherwise its grey.
void addOpacity(const Source& source, ImageLibrary& library, const Map& opacity, Material& material) {
  const bool has_alpha =
      std::ranges::any_of(source.images[opacity.image].image.texels, [](glm::u8vec4 texel) { return texel.a < 255; });
  Map& base = material.maps[kBaseColorMap];
  if (!has_alpha || base.image != opacity.image) {
    const std::uint32_t image =
        library.combine("opacity", base.image, opacity.image, [&](glm::u8vec4 color, glm::u8vec4 other) {
          return glm::u8vec4(color.r, color.g, color.b, has_alpha ? other.a : other.g);
        });
    if (base.image == kNone) base = opacity;
    base.image = image;
  }
  if (material.alpha_mode == AlphaMode::kOpaque) material.alpha_mode = AlphaMode::kMask;
}

void addMetallicRoughness(ImageLibrary& library, const Map& metallic, const Map& roughness, Material& material) {
  const bool has_metallic = metallic.image != kNone;
  const bool has_roughness = roughness.image != kNone;
  if (!has_metallic && !has_roughness) return;
  Map& map = material.maps[kMetallicRoughnessMap];
  map = has_roughness ? roughness : metallic;
  map.image = library.combine(formatted("metalness ({}) and roughness ({})", has_metallic, has_roughness), map.image,
                              has_metallic ? metallic.image : map.image, [&](glm::u8vec4 rough, glm::u8vec4 metal) {
                                return glm::u8vec4(0, has_roughness ? rough.g : 255, has_metallic ? metal.g : 255, 255);
                              });
  if (has_metallic) material.metallic = 1.0F;
  if (has_roughness) material.roughness = 1.0F;
}

}  // namespace

glm::mat3x2 fromUpwardUvs(const glm::vec2& scale, const glm::vec2& offset) {
  return {glm::vec2(scale.x, 0.0F), glm::vec2(0.0F, scale.y), glm::vec2(offset.x, 1.0F - scale.y - offset.y)};
}

float roughnessFromShininess(float exponent) { return std::pow(2.0F / (std::max(exponent, 0.0F) + 2.0F), 0.25F); }

void applyClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, Material& material) {
  const auto read = [&](const ClassicMap& map, ImageKind kind) { return readMap(job, library, map, kind); };

  // Exporters leave a colour black when a map stands in for it.
  material.maps[kBaseColorMap] = read(maps.color, ImageKind::kColor);
  if (material.maps[kBaseColorMap].image != kNone && glm::vec3(material.base_color) == glm::vec3(0.0F)) {
    material.base_color = {glm::vec3(1.0F), material.base_color.a};
  }
  material.maps[kEmissiveMap] = read(maps.emissive, ImageKind::kColor);
  if (material.maps[kEmissiveMap].image != kNone && material.emissive == glm::vec3(0.0F)) {
    material.emissive = glm::vec3(1.0F);
  }

  if (const Map opacity = read(maps.opacity, ImageKind::kColor); opacity.image != kNone) {
    addOpacity(job.source(), library, opacity, material);
  }
  const Map metallic = read(maps.metallic, ImageKind::kData);
  addMetallicRoughness(library, metallic, read(maps.roughness, ImageKind::kData), material);

  Map& normal = material.maps[kNormalMap];
  normal = read(maps.normal.path.empty() ? maps.bump : maps.normal, ImageKind::kData);
  if (maps.normal.path.empty() && normal.image != kNone && !holdsNormals(job.source().images[normal.image].image)) {
    job.skip("height maps", 1);
    normal = {};
  }
  if (normal.strength == 0.0F) normal = {};
}

}  // namespace myr::import
