#include <nlohmann/json.hpp>

#include <filesystem>

#include "common/formatted.h"
#include "common/output_files.h"
#include "paint/livery_file.h"

namespace app {
namespace {

namespace fs = std::filesystem;

/// People edit these files, and a float that is written as a double has eight more digits than they typed.
using FloatJson =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

FloatJson toLiveryJson(const glm::vec3& vector) { return FloatJson::array({vector.x, vector.y, vector.z}); }

/// In hexadecimal, if that loses nothing.
FloatJson colorToJson(const glm::vec3& color) {
  const glm::u8vec3 srgb = linearToSrgb(color);
  if (srgbToLinear(srgb) != color) return toLiveryJson(color);
  return formatted("#{:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b);
}

void setArt(FloatJson& object, const SharedArt& art, const fs::path& folder) {
  if (!art) return;
  if (art->path.empty()) {
    object["shape"] = art->shape;
  } else {
    object["image"] = fs::proximate(art->path, folder).generic_string();
  }
}

FloatJson toLiveryJson(const Pattern& pattern, const fs::path& folder) {
  FloatJson object{{"kind", kPatternNames.at(pattern.kind)}};
  if (pattern.kind == MYR_PATTERN_TEXTURE) {
    setArt(object, pattern.image, folder);
  } else {
    FloatJson colors = FloatJson::array();
    for (const glm::vec3& color : pattern.colors) colors.push_back(colorToJson(color));
    object["colors"] = colors;
  }
  object["size"] = pattern.size;
  if (pattern.direction != Pattern().direction) object["direction"] = toLiveryJson(pattern.direction);
  return object;
}

FloatJson toLiveryJson(const Zone& zone, const fs::path& folder) {
  const Zone usual;
  FloatJson object = FloatJson::object();
  if (zone.material != usual.material) object["material"] = zone.material;
  if (zone.mask != usual.mask) object["mask"] = kChannelNames.at(zone.mask);
  object["color"] = colorToJson(zone.color);
  if (zone.metallic != usual.metallic) object["metallic"] = zone.metallic;
  if (zone.roughness != usual.roughness) object["roughness"] = zone.roughness;
  if (zone.wear != usual.wear) object["wear"] = zone.wear;
  if (zone.wear_size != usual.wear_size) object["wear_size"] = zone.wear_size;
  if (zone.seed != usual.seed) object["seed"] = zone.seed;
  if (zone.pattern.kind != MYR_PATTERN_NONE) object["pattern"] = toLiveryJson(zone.pattern, folder);
  return object;
}

FloatJson toLiveryJson(const Decal& decal, const fs::path& folder) {
  const Decal usual;
  FloatJson object = FloatJson::object();
  setArt(object, decal.art, folder);
  object["position"] = toLiveryJson(decal.position);
  if (decal.normal != usual.normal) object["normal"] = toLiveryJson(decal.normal);
  if (decal.up != usual.up) object["up"] = toLiveryJson(decal.up);
  object["size"] = decal.size.x > 0.0F ? FloatJson::array({decal.size.x, decal.size.y}) : FloatJson(decal.size.y);
  if (decal.depth != usual.depth) object["depth"] = decal.depth;
  if (decal.color != usual.color) object["color"] = colorToJson(decal.color);
  if (decal.opacity != usual.opacity) object["opacity"] = decal.opacity;
  if (decal.metallic != usual.metallic) object["metallic"] = decal.metallic;
  if (decal.roughness != usual.roughness) object["roughness"] = decal.roughness;
  if (decal.mirrored) object["mirrored"] = true;
  return object;
}

template <typename Layer>
FloatJson toLiveryJson(const std::vector<Layer>& layers, const fs::path& folder) {
  FloatJson list = FloatJson::array();
  for (const Layer& layer : layers) list.push_back(toLiveryJson(layer, folder));
  return list;
}

}  // namespace

void writeLivery(const Livery& livery, const std::string& path) {
  const FileListener spare = guardOutputs({path});
  for (const std::string& image : livery.imageFiles()) spare(image);
  const fs::path folder = fs::absolute(path).parent_path();
  FloatJson file = FloatJson::object();
  if (livery.mask) {
    FloatJson mask = FloatJson::object();
    setArt(mask, livery.mask, folder);
    mask["uv_set"] = livery.mask_uv_set;
    file["mask"] = mask;
  }
  file["zones"] = toLiveryJson(livery.zones, folder);
  file["decals"] = toLiveryJson(livery.decals, folder);
  const OutputFile output{path, file.dump(2, ' ', true, FloatJson::error_handler_t::replace) + '\n'};
  writeFiles({&output, 1});
}

}  // namespace app
