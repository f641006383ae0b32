#include "export/glb_materials.h"

#include <png.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/failure.h"

namespace app {
namespace {

constexpr int kNearest = 9728;
constexpr int kLinear = 9729;
constexpr int kTrilinear = 9987;
constexpr std::array kWrapModes{10497, 33071, 33648};
constexpr std::array kAlphaModes{"OPAQUE", "MASK", "BLEND"};

/// glTF can say no shear, so any is lost.
Json describeTransform(const glm::mat3x2& transform) {
  const float angle = std::atan2(-transform[0].y, transform[0].x);
  const float height = glm::dot(transform[1], glm::vec2(std::sin(angle), std::cos(angle)));
  return Json::object()
      .set("offset", Json::array(std::array{transform[2].x, transform[2].y}))
      .set("rotation", angle)
      .set("scale", Json::array(std::array{glm::length(transform[0]), height}));
}

std::string encodeRgbaPng(const MyrImage& from, const std::vector<std::uint8_t>& texels) {
  png_image image{.version = PNG_IMAGE_VERSION, .width = from.width, .height = from.height, .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, texels.data(), 0, nullptr) == 0) {
    throw Failure("cannot encode a PNG: {}", static_cast<const char*>(image.message));
  }
  return bytes.substr(0, size);
}

}  // namespace

std::size_t GlbMaterials::add(std::uint32_t index) {
  const auto material = get<MyrMaterial>(myrGetMaterial, myrGetAssetContents(asset_), index);
  Json pbr = Json::object()
                 .set("baseColorFactor", Json::array(material.base_color))
                 .set("metallicFactor", material.metallic)
                 .set("roughnessFactor", material.roughness);
  setMap(pbr, "baseColorTexture", material.base_color_map);
  setMap(pbr, "metallicRoughnessTexture", material.metallic_roughness_map);

  const float strength = std::max(std::ranges::max(material.emissive), 1.0F);
  const glm::vec3 emissive = glm::make_vec3(material.emissive) / strength;
  Json json = Json::object()
                  .set("name", material.name)
                  .set("pbrMetallicRoughness", pbr)
                  .set("emissiveFactor", Json::array(std::array{emissive.r, emissive.g, emissive.b}))
                  .set("alphaMode", kAlphaModes[material.alpha_mode])
                  .set("doubleSided", material.double_sided);
  if (material.alpha_mode == MYR_ALPHA_MASK) json.set("alphaCutoff", material.alpha_cutoff);
  setMap(json, "normalTexture", material.normal_map, "scale");
  setMap(json, "occlusionTexture", material.occlusion_map, "strength");
  setMap(json, "emissiveTexture", material.emissive_map);

  Json extensions = Json::object();
  if (material.unlit) setExtension(extensions, "KHR_materials_unlit", Json::object());
  if (strength > 1.0F) {
    setExtension(extensions, "KHR_materials_emissive_strength", Json::object().set("emissiveStrength", strength));
  }
  if (extensions.size() > 0) json.set("extensions", extensions);
  return materials_.push(json).size() - 1;
}

void GlbMaterials::describe(Json& document) const {
  document.set("materials", materials_);
  if (textures_.size() > 0) document.set("textures", textures_).set("samplers", samplers_);
  if (!extensions_.empty()) document.set("extensionsUsed", Json::array(extensions_));
}

void GlbMaterials::setMap(Json& owner, const char* key, const MyrMap& map, const char* strength_key) {
  if (!map.present || uv_sets_ == 0) return;
  Json json = Json::object().set("index", textures_.size()).set("texCoord", map.uv_set < uv_sets_ ? map.uv_set : 0);
  if (strength_key != nullptr) json.set(strength_key, map.strength);
  if (const glm::mat3x2 transform = glm::make_mat3x2(&map.transform[0][0]); transform != glm::mat3x2(1.0F)) {
    Json extensions = Json::object();
    setExtension(extensions, "KHR_texture_transform", describeTransform(transform));
    json.set("extensions", extensions);
  }
  owner.set(key, json);
  textures_.push(Json::object().set("source", useImage(map.image)).set("sampler", samplers_.size()));
  samplers_.push(Json::object()
                     .set("magFilter", map.nearest ? kNearest : kLinear)
                     .set("minFilter", kTrilinear)
                     .set("wrapS", kWrapModes[map.wrap[0]])
                     .set("wrapT", kWrapModes[map.wrap[1]]));
}

void GlbMaterials::setExtension(Json& extensions, const char* name, const Json& value) {
  extensions.set(name, value);
  extensions_.insert(name);
}

std::size_t GlbMaterials::useImage(std::uint32_t index) {
  const auto [entry, is_new] = image_numbers_.try_emplace(index, images_.size());
  if (is_new) {
    const auto image = get<MyrImage>(myrGetImage, myrGetAssetContents(asset_), index);
    std::vector<std::uint8_t> texels(std::size_t{4} * image.width * image.height);
    call(myrReadAssetImage, asset_, index, texels.data());
    images_.push_back({.name = image.name, .png = encodeRgbaPng(image, texels)});
  }
  return entry->second;
}

}  // namespace app
