#include <filesystem>

#include "common/formatted.h"
#include "common/json.h"
#include "common/output_files.h"
#include "paint/livery_file.h"

namespace app {
namespace {

namespace fs = std::filesystem;

Json toJson(const glm::vec3& vector) { return Json::array().push(vector.x).push(vector.y).push(vector.z); }

/// In hexadecimal, if that loses nothing.
Json colorToJson(const glm::vec3& color) {
  const glm::u8vec3 srgb = linearToSrgb(color);
  if (srgbToLinear(srgb) != color) return toJson(color);
  return formatted("#{:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b);
}

void setArt(Json& object, const SharedArt& art, const fs::path& folder) {
  if (!art) return;
  if (art->path.empty()) {
    object.set("shape", art->shape);
  } else {
    object.set("image", fs::proximate(art->path, folder).generic_string());
  }
}

Json toJson(const Pattern& pattern, const fs::path& folder) {
  Json object = Json::object().set("kind", kPatternNames.at(pattern.kind));
  if (pattern.kind == MYR_PATTERN_TEXTURE) {
    setArt(object, pattern.image, folder);
  } else {
    Json colors = Json::array();
    for (const glm::vec3& color : pattern.colors) colors.push(colorToJson(color));
    object.set("colors", colors);
  }
  object.set("size", pattern.size);
  if (pattern.direction != Pattern().direction) object.set("direction", toJson(pattern.direction));
  return object;
}

Json toJson(const Zone& zone, const fs::path& folder) {
  const Zone usual;
  Json object = Json::object();
  if (zone.material != usual.material) object.set("material", zone.material);
  if (zone.mask != usual.mask) object.set("mask", kChannelNames.at(zone.mask));
  object.set("color", colorToJson(zone.color));
  if (zone.metallic != usual.metallic) object.set("metallic", zone.metallic);
  if (zone.roughness != usual.roughness) object.set("roughness", zone.roughness);
  if (zone.wear != usual.wear) object.set("wear", zone.wear);
  if (zone.wear_size != usual.wear_size) object.set("wear_size", zone.wear_size);
  if (zone.seed != usual.seed) object.set("seed", zone.seed);
  if (zone.pattern.kind != MYR_PATTERN_NONE) object.set("pattern", toJson(zone.pattern, folder));
  return object;
}

Json toJson(const Decal& decal, const fs::path& folder) {
  const Decal usual;
  Json object = Json::object();
  setArt(object, decal.art, folder);
  object.set("position", toJson(decal.position));
  if (decal.normal != usual.normal) object.set("normal", toJson(decal.normal));
  if (decal.up != usual.up) object.set("up", toJson(decal.up));
  object.set("size", decal.size.x > 0.0F ? Json::array().push(decal.size.x).push(decal.size.y) : Json(decal.size.y));
  if (decal.depth != usual.depth) object.set("depth", decal.depth);
  if (decal.color != usual.color) object.set("color", colorToJson(decal.color));
  if (decal.opacity != usual.opacity) object.set("opacity", decal.opacity);
  if (decal.metallic != usual.metallic) object.set("metallic", decal.metallic);
  if (decal.roughness != usual.roughness) object.set("roughness", decal.roughness);
  if (decal.mirrored) object.set("mirrored", true);
  return object;
}

template <typename Layer>
Json toJson(const std::vector<Layer>& layers, const fs::path& folder) {
  Json list = Json::array();
  for (const Layer& layer : layers) list.push(toJson(layer, folder));
  return list;
}

}  // namespace

void writeLivery(const Livery& livery, const std::string& path) {
  const FileListener spare = guardOutputs({path});
  for (const std::string& image : livery.imageFiles()) spare(image);
  const fs::path folder = fs::absolute(path).parent_path();
  Json file = Json::object();
  if (livery.mask) {
    Json mask = Json::object();
    setArt(mask, livery.mask, folder);
    file.set("mask", mask.set("uv_set", livery.mask_uv_set));
  }
  file.setInLines("zones", toJson(livery.zones, folder)).setInLines("decals", toJson(livery.decals, folder));
  const OutputFile output{path, file.pretty()};
  writeFiles({&output, 1});
}

}  // namespace app
