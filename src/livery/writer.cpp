#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

#include "core/error.h"
#include "livery/json_field.h"
#include "livery/livery.h"

namespace myr::livery {
namespace {

/// People edit these texts, and a float that is written as a double has eight more digits than they typed. What is not
/// finite goes in quotes, for the reader to refuse.
Json toJson(float value) {
  const std::string digits = formatted("{}", value);
  return std::isfinite(value) ? Json::parse(std::string_view(digits)) : Json(digits);
}

Json toJson(const glm::vec3& vector) { return Json::array({toJson(vector.x), toJson(vector.y), toJson(vector.z)}); }

/// In hexadecimal, if that loses nothing.
Json colorToJson(const glm::vec3& color) {
  if (!isFinite(color)) return toJson(color);
  const glm::uvec3 srgb = glm::round(glm::convertLinearToSRGB(color) * 255.0F);
  if (srgbToLinear(srgb) != color) return toJson(color);
  return formatted("#{:02x}{:02x}{:02x}", srgb.r, srgb.g, srgb.b);
}

template <typename Value>
void writeKey(Json& object, const char* key, const Value& value, const Value& usual) {
  if (value != usual) object[key] = toJson(value);
}

/// For a field in which zero stands for the default.
template <typename Value>
void writeUnlessZero(Json& object, const char* key, const Value& value, const Value& usual) {
  if (value != Value{0}) writeKey(object, key, value, usual);
}

/// The library would refuse it too, but could not say which it is.
Json textToJson(const std::string& text) {
  const Json json = text;
  checkArgument(json.dump(-1, ' ', true, Json::error_handler_t::ignore) ==
                    json.dump(-1, ' ', true, Json::error_handler_t::replace),
                "\"{}\" is not UTF-8 text: rename it", escaped(text));
  return text;
}

/// Returns its aspect; no texture is a square.
float writeArt(Json& object, MyrTextureId texture, const ArtSet& set) {
  if (texture.value == 0) return 1.0F;
  const Art* art = set.find(texture);
  checkArgument(art != nullptr, "its texture has no name in the art set: take it from myrAddArt");
  object[art->name.is_shape ? "shape" : "image"] = textToJson(art->name.text);
  return art->aspect;
}

Json patternToJson(const MyrZone& zone, const ArtSet& art) {
  Json object = Json::object();
  object["kind"] = kPatternNames.at(zone.pattern);
  if (zone.pattern == MYR_PATTERN_TEXTURE) {
    writeArt(object, zone.pattern_texture, art);
  } else {
    Json& colors = object["colors"] = Json::array();
    for (const auto& color : std::span(zone.pattern_colors).first(zone.pattern_color_count)) {
      colors.push_back(colorToJson(glm::make_vec3(color)));
    }
  }
  writeUnlessZero(object, "size", zone.pattern_size, kUsualZone.pattern_size);
  writeUnlessZero(object, "direction", glm::make_vec3(zone.pattern_direction),
                  glm::make_vec3(kUsualZone.pattern_direction));
  return object;
}

/// `layer` is a zone or a decal.
void writeFinish(Json& object, const auto& layer) {
  if (layer.finish != MYR_FINISH_NONE) object["finish"] = kFinishNames.at(layer.finish);
  writeKey(object, "glow", layer.glow, 0.0F);
}

Json toJson(const MyrZone& zone, const ArtSet& art) {
  Json object = Json::object();
  if (zone.material_name != nullptr && *zone.material_name != '\0') object["material"] = textToJson(zone.material_name);
  if (zone.mask_channel != MYR_CHANNEL_NONE) object["mask"] = kChannelNames.at(zone.mask_channel);
  object["color"] = colorToJson(glm::make_vec3(zone.color));
  writeKey(object, "metallic", zone.metallic, kUsualZone.metallic);
  writeKey(object, "roughness", zone.roughness, kUsualZone.roughness);
  writeKey(object, "wear", zone.wear, kUsualZone.wear);
  writeUnlessZero(object, "wear_size", zone.wear_size, kUsualZone.wear_size);
  if (zone.seed != kUsualZone.seed) object["seed"] = zone.seed;
  if (zone.pattern != MYR_PATTERN_NONE) object["pattern"] = patternToJson(zone, art);
  writeFinish(object, zone);
  writeKey(object, "flake_size", zone.flake_size, 0.0F);
  return object;
}

Json toJson(const MyrDecal& decal, const ArtSet& art) {
  Json object = Json::object();
  const float aspect = writeArt(object, decal.texture, art);
  object["position"] = toJson(glm::make_vec3(decal.position));
  writeUnlessZero(object, "normal", glm::make_vec3(decal.normal), glm::make_vec3(kUsualDecal.normal));
  writeKey(object, "up", glm::make_vec3(decal.up), glm::make_vec3(kUsualDecal.up));
  const auto [width, height] = decal.size;
  const bool in_proportion = width == 0.0F || width == height * aspect;
  object["size"] = in_proportion ? toJson(height) : Json::array({toJson(width), toJson(height)});
  writeKey(object, "depth", decal.depth, kUsualDecal.depth);
  if (const glm::vec4 color = glm::make_vec4(decal.color); color != glm::vec4(0.0F)) {
    if (glm::vec3(color) != glm::make_vec3(kUsualDecal.color)) object["color"] = colorToJson(color);
    writeKey(object, "opacity", color.a == kClear ? 0.0F : color.a, kUsualDecal.color[3]);
  }
  writeKey(object, "metallic", decal.metallic, kUsualDecal.metallic);
  writeKey(object, "roughness", decal.roughness, kUsualDecal.roughness);
  writeFinish(object, decal);
  if (decal.mirrored) object["mirrored"] = true;
  return object;
}

template <typename Layer>
void writeLayers(Json& whole, const char* key, const std::vector<Layer>& layers, const ArtSet& art) {
  Json& list = whole[key] = Json::array();
  for (const Layer& layer : layers) {
    list.push_back(within(formatted("{}[{}]", key, list.size()), [&] { return toJson(layer, art); }));
  }
}

}  // namespace

std::string writeLivery(const Livery& livery, const ArtSet& art) {
  Json whole = Json::object();
  if (livery.mask.value != 0) {
    Json& mask = whole["mask"];
    within("mask", [&] { writeArt(mask, livery.mask, art); });
    mask["uv_set"] = livery.mask_uv_set;
  }
  writeLayers(whole, "zones", livery.zones, art);
  writeLayers(whole, "decals", livery.decals, art);
  std::string text = whole.dump(2, ' ', true) + '\n';
  // The reader has the rules of the format, and a saved game that cannot be loaded is lost.
  try {
    ArtSet names;
    readLivery(text, names);
  } catch (const Error& mistake) {
    throw Error(ErrorCode::kInvalidArgument, mistake.what());
  }
  return text;
}

}  // namespace myr::livery
