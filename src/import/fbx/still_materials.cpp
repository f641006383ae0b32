#include "import/fbx/still_materials.h"

#include <array>
#include <utility>

#include "import/classic_maps.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

/// The properties of FBX's own materials, and of Maya's and 3ds Max's physical ones.
constexpr auto kMapProperties = std::to_array<std::pair<std::string_view, ClassicMap ClassicMaps::*>>({
    {"DiffuseColor", &ClassicMaps::color},
    {"TransparentColor", &ClassicMaps::opacity},
    {"TransparencyFactor", &ClassicMaps::opacity},
    {"NormalMap", &ClassicMaps::normal},
    {"Bump", &ClassicMaps::bump},
    {"EmissiveColor", &ClassicMaps::emissive},
    {"Maya|baseColor", &ClassicMaps::color},
    {"Maya|normalCamera", &ClassicMaps::normal},
    {"Maya|TEX_color_map", &ClassicMaps::color},
    {"Maya|TEX_normal_map", &ClassicMaps::normal},
    {"Maya|TEX_roughness_map", &ClassicMaps::roughness},
    {"Maya|TEX_metallic_map", &ClassicMaps::metallic},
    {"3dsMax|Parameters|base_color_map", &ClassicMaps::color},
    {"3dsMax|Parameters|bump_map", &ClassicMaps::bump},
    {"3dsMax|Parameters|roughness_map", &ClassicMaps::roughness},
    {"3dsMax|Parameters|metalness_map", &ClassicMaps::metallic},
});

using EmbeddedFiles = std::map<std::string_view, Bytes>;

std::string_view pathOf(const Record& object) {
  const std::string_view relative = object.child("RelativeFilename").text(0);
  return relative.empty() ? object.child("FileName").text(0) : relative;
}

/// By path: of several videos that name one file, only one holds it.
EmbeddedFiles findEmbeddedFiles(const Objects& objects) {
  EmbeddedFiles files;
  for (const Record& object : objects.all()) {
    std::string content;
    for (const std::string& part : object.child("Content").strings) content += part;
    if (object.name != "Video" || content.empty()) continue;
    const ByteSpan bytes = std::as_bytes(std::span(content));
    files[pathOf(object)] = objects.file().is_text ? decodeBase64(content) : Bytes(bytes.begin(), bytes.end());
  }
  return files;
}

ClassicMap readMap(const Record& texture, const EmbeddedFiles& files) {
  const auto file = files.find(pathOf(texture));
  const glm::vec2 scale = property(texture, "Scaling", glm::dvec3(1.0));
  return {.path = std::string(pathOf(texture)),
          .embedded = file == files.end() ? ByteSpan() : file->second,
          .placement = {.transform = fromUpwardUvs(scale, property(texture, "Translation"))}};
}

/// Of layered textures, it takes the lowest.
ClassicMaps findMaps(const Objects& objects, const Record& material, const std::map<const Record*, ClassicMap>& all) {
  ClassicMaps maps;
  for (const auto& [object, name] : objects.linksOf(material)) {
    const std::span<const Link> layers = objects.linksOf(*object);
    const auto map = all.find(object->name == "LayeredTexture" && !layers.empty() ? layers.front().object : object);
    for (const auto& [known, role] : kMapProperties) {
      if (name == known && map != all.end() && (maps.*role).path.empty()) maps.*role = map->second;
    }
  }
  return maps;
}

/// A colour times its factor. Files also hold that product, under the plain name.
glm::dvec3 readColor(const Record& material, const std::string& name, double fallback) {
  const glm::dvec3 color = property(material, name + "Color", glm::dvec3(-1.0));
  if (color.x < 0.0) return property(material, name, glm::dvec3(fallback));
  return color * property(material, name + "Factor", glm::dvec3(1.0)).x;
}

Material readFactors(const Record& object) {
  Material material;
  material.base_color = {readColor(object, "Diffuse", material.base_color.r), 1.0};
  material.emissive = readColor(object, "Emissive", 0.0);
  const double shininess = property(object, "ShininessExponent", property(object, "Shininess", glm::dvec3(-1.0))).x;
  if (shininess >= 0.0) material.roughness = roughnessFromShininess(static_cast<float>(shininess));
  return material;
}

}  // namespace

std::map<const Record*, std::uint32_t> readStillMaterials(ImportJob& job, const Objects& objects) {
  const EmbeddedFiles files = findEmbeddedFiles(objects);
  std::map<const Record*, ClassicMap> textures;
  for (const Record& object : objects.all()) {
    if (object.name == "Texture") textures[&object] = readMap(object, files);
  }
  // Version 6 gives textures to polygons, not to materials.
  if (objects.file().is_old) job.skip("textures of FBX 6", std::exchange(textures, {}).size());

  std::vector<Material>& materials = job.source().scene.materials;
  std::map<const Record*, std::uint32_t> numbers;
  ImageLibrary images(job);
  for (const Record& object : objects.all()) {
    if (object.name != "Material") continue;
    numbers[&object] = static_cast<std::uint32_t>(materials.size());
    Material& material = materials.emplace_back(readFactors(object));
    material.name = objects.nameOf(object);
    const ClassicMaps maps = findMaps(objects, object, textures);
    applyClassicMaps(job, images, maps, material);
    // In FBX, a texture takes the place of a colour.
    if (!maps.color.path.empty() && material.maps[kBaseColorMap].image != kNone) material.base_color = glm::vec4(1.0F);
  }
  return numbers;
}

}  // namespace myr::import::fbx
