#include "export/glb_materials.h"
#include "common/contents.h"

#include <png.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "common/failure.h"

namespace app {
namespace {

constexpr int kNearest = 9728;
constexpr int kLinear = 9729;
constexpr int kTrilinear = 9987;
constexpr std::array kWrapModes{10497, 33071, 33648};
constexpr std::array kAlphaModes{"OPAQUE", "MASK", "BLEND"};
constexpr const char* kVariantsExtension = "KHR_materials_variants";

/// glTF can say no shear, so any is lost.
Json describeTransform(const glm::mat3x2& transform) {
  const float angle = std::atan2(-transform[0].y, transform[0].x);
  const float height = glm::dot(transform[1], glm::vec2(std::sin(angle), std::cos(angle)));
  return {{"offset", {transform[2].x, transform[2].y}},
          {"rotation", angle},
          {"scale", {glm::length(transform[0]), height}}};
}

/// With no alpha if that hides nothing.
std::string encodeImage(const MyrImage& from, const std::vector<glm::u8vec4>& texels) {
  const bool is_opaque = std::ranges::all_of(texels, [](glm::u8vec4 texel) { return texel.a == 255; });
  const std::vector<glm::u8vec3> colors(texels.begin(), is_opaque ? texels.end() : texels.begin());
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = from.width,
                  .height = from.height,
                  .format = is_opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, is_opaque ? &colors.front().r : &texels.front().r, 0,
                                nullptr) == 0) {
    throw Failure("cannot encode a PNG: {}", static_cast<const char*>(image.message));
  }
  return bytes.substr(0, size);
}

/// glTF forbids a factor outside this range, which other formats allow.
float toShare(float factor) { return std::clamp(factor, 0.0F, 1.0F); }

}  // namespace

GlbMaterials::GlbMaterials(const MyrAsset* asset, GlbFile& file, std::span<const ScaledMaterial> scaled)
    : asset_(asset), file_(&file) {
  const MyrContents* model = myrGetAssetContents(asset);
  const auto info = get<MyrContentsInfo>(myrGetContentsInfo, model);
  for (std::uint32_t i = 0; i < info.material_count; ++i) sources_.push_back({i});
  sources_.insert(sources_.end(), scaled.begin(), scaled.end());
  for (std::uint32_t i = 0; i < info.variant_count; ++i) {
    const auto variant = get<MyrVariant>(myrGetVariant, model, i);
    variants_.push_back({{"name", *variant.name != '\0' ? variant.name : std::to_string(i)}});
    // glTF lets a primitive name a variant once.
    std::map<std::uint32_t, std::uint32_t> latest;
    for (const MyrMaterialSwap& swap : std::span(variant.swaps, variant.swap_count)) latest[swap.from] = swap.to;
    for (const auto& [from, to] : latest) swaps_[from][to].insert(i);
    extensions_.insert(kVariantsExtension);
  }
}

std::size_t GlbMaterials::assign(std::uint32_t number, Json& primitive) {
  const ScaledMaterial source = sources_[number];
  const Added own = use(source);
  primitive["material"] = own.index;
  std::size_t uv_sets = own.uv_sets;
  for (const auto& [material, variants] : swaps_[source.material]) {
    const Added other = use({material, source.scale});
    uv_sets = std::max(uv_sets, other.uv_sets);
    primitive["extensions"][kVariantsExtension]["mappings"].push_back(
        {{"material", other.index}, {"variants", variants}});
  }
  return uv_sets;
}

GlbMaterials::Added GlbMaterials::use(ScaledMaterial source) {
  auto material = get<MyrMaterial>(myrGetMaterial, myrGetAssetContents(asset_), source.material);
  if (material.lobes.thickness == 0.0F) source.scale = 1.0F;
  const auto [entry, is_new] = added_.try_emplace(source, Added{.index = materials_.size()});
  Added& added = entry->second;
  if (!is_new) return added;
  material.lobes.thickness *= source.scale;
  materials_.push_back(describeMaterial(material));
  for (const MyrMap* map : mapsOf(material)) {
    if (map->present) added.uv_sets = std::max(added.uv_sets, std::size_t{map->uv_set} + 1);
  }
  return added;
}

Json GlbMaterials::describeMaterial(const MyrMaterial& material) {
  Json pbr{{"baseColorFactor", toJson(glm::clamp(glm::make_vec4(material.base_color), 0.0F, 1.0F))},
           {"metallicFactor", toShare(material.metallic)},
           {"roughnessFactor", toShare(material.roughness)}};
  setMap(pbr, "baseColorTexture", material.base_color_map);
  setMap(pbr, "metallicRoughnessTexture", material.metallic_roughness_map);

  const float strength = std::max(std::ranges::max(material.emissive), 1.0F);
  Json json =
      named(material.name, {{"pbrMetallicRoughness", pbr},
                            {"emissiveFactor", toJson(glm::max(glm::make_vec3(material.emissive) / strength, 0.0F))},
                            {"alphaMode", kAlphaModes[material.alpha_mode]},
                            {"doubleSided", material.double_sided}});
  if (material.alpha_mode == MYR_ALPHA_MASK) json["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0F);
  setMap(json, "normalTexture", material.normal_map, "scale");
  MyrMap occlusion = material.occlusion_map;
  occlusion.strength = toShare(occlusion.strength);
  setMap(json, "occlusionTexture", occlusion, "strength");
  setMap(json, "emissiveTexture", material.emissive_map);

  Json extensions = Json::object();
  if (material.unlit) setExtension(extensions, "KHR_materials_unlit", Json::object());
  if (strength > 1.0F) {
    setExtension(extensions, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
  }
  if (material.lobes.present && !material.unlit) describeLobes(material.lobes, extensions);
  if (!extensions.empty()) json["extensions"] = extensions;
  return json;
}

void GlbMaterials::describeLobes(const MyrLobes& lobes, Json& extensions) {
  const auto add = [&](const char* name, Json factors, std::initializer_list<std::pair<const char*, MyrMap>> maps) {
    for (const auto& [key, map] : maps) setMap(factors, key, map);
    setExtension(extensions, name, factors);
  };
  const glm::vec3 sheen = glm::make_vec3(lobes.sheen_color);
  const glm::vec3 tint = glm::make_vec3(lobes.specular_color);
  if (lobes.clearcoat > 0.0F) {
    Json coat{{"clearcoatFactor", lobes.clearcoat}, {"clearcoatRoughnessFactor", lobes.clearcoat_roughness}};
    setMap(coat, "clearcoatNormalTexture", lobes.clearcoat_normal_map, "scale");
    add("KHR_materials_clearcoat", coat,
        {{"clearcoatTexture", lobes.clearcoat_map}, {"clearcoatRoughnessTexture", lobes.clearcoat_roughness_map}});
  }
  if (sheen != glm::vec3(0.0F)) {
    add("KHR_materials_sheen", {{"sheenColorFactor", toJson(sheen)}, {"sheenRoughnessFactor", lobes.sheen_roughness}},
        {{"sheenColorTexture", lobes.sheen_color_map}, {"sheenRoughnessTexture", lobes.sheen_roughness_map}});
  }
  if (lobes.specular != 1.0F || tint != glm::vec3(1.0F) || lobes.specular_map.present ||
      lobes.specular_color_map.present) {
    add("KHR_materials_specular", {{"specularFactor", lobes.specular}, {"specularColorFactor", toJson(tint)}},
        {{"specularTexture", lobes.specular_map}, {"specularColorTexture", lobes.specular_color_map}});
  }
  // Between 0 and 1, glTF has no index; its inverse reflects as much.
  if (lobes.ior != get<MyrLobes>(myrGetDefaultLobes).ior)
    add("KHR_materials_ior", {{"ior", lobes.ior > 0.0F && lobes.ior < 1.0F ? 1.0F / lobes.ior : lobes.ior}}, {});
  if (lobes.anisotropy > 0.0F) {
    add("KHR_materials_anisotropy",
        {{"anisotropyStrength", lobes.anisotropy}, {"anisotropyRotation", lobes.anisotropy_rotation}},
        {{"anisotropyTexture", lobes.anisotropy_map}});
  }
  if (lobes.iridescence > 0.0F) {
    add("KHR_materials_iridescence",
        {{"iridescenceFactor", lobes.iridescence},
         {"iridescenceIor", lobes.film_ior},
         {"iridescenceThicknessMinimum", lobes.film_thickness[0]},
         {"iridescenceThicknessMaximum", lobes.film_thickness[1]}},
        {{"iridescenceTexture", lobes.iridescence_map}, {"iridescenceThicknessTexture", lobes.film_thickness_map}});
  }
  if (lobes.transmission > 0.0F) describeGlass(lobes, extensions);
}

void GlbMaterials::describeGlass(const MyrLobes& lobes, Json& extensions) {
  Json glass{{"transmissionFactor", lobes.transmission}};
  setMap(glass, "transmissionTexture", lobes.transmission_map);
  setExtension(extensions, "KHR_materials_transmission", glass);
  if (lobes.thickness == 0.0F) return;

  Json volume{{"thicknessFactor", lobes.thickness},
              {"attenuationColor", toJson(glm::make_vec3(lobes.attenuation_color))}};
  if (lobes.attenuation_distance > 0.0F) volume["attenuationDistance"] = lobes.attenuation_distance;
  setMap(volume, "thicknessTexture", lobes.thickness_map);
  setExtension(extensions, "KHR_materials_volume", volume);
  if (lobes.dispersion > 0.0F) setExtension(extensions, "KHR_materials_dispersion", {{"dispersion", lobes.dispersion}});
}

void GlbMaterials::describe(Json& document) const {
  setList(document, "materials", materials_);
  setList(document, "textures", textures_);
  setList(document, "samplers", samplers_);
  setList(document, "images", images_);
  if (!variants_.empty()) document["extensions"][kVariantsExtension]["variants"] = variants_;
  setList(document, "extensionsUsed", extensions_);
}

void GlbMaterials::setMap(Json& owner, const char* key, const MyrMap& map, const char* strength_key) {
  if (!map.present) return;
  Json json{{"index", textures_.size()}, {"texCoord", map.uv_set}};
  if (strength_key != nullptr) json[strength_key] = map.strength;
  if (const glm::mat3x2 transform = glm::make_mat3x2(&map.transform[0][0]); transform != glm::mat3x2(1.0F)) {
    Json extensions = Json::object();
    setExtension(extensions, "KHR_texture_transform", describeTransform(transform));
    json["extensions"] = extensions;
  }
  owner[key] = json;
  textures_.push_back({{"source", useImage(map.image)}, {"sampler", samplers_.size()}});
  samplers_.push_back({{"magFilter", map.nearest ? kNearest : kLinear},
                       {"minFilter", kTrilinear},
                       {"wrapS", kWrapModes[map.wrap[0]]},
                       {"wrapT", kWrapModes[map.wrap[1]]}});
}

void GlbMaterials::setExtension(Json& extensions, const char* name, const Json& value) {
  extensions[name] = value;
  extensions_.insert(name);
}

std::size_t GlbMaterials::useImage(std::uint32_t index) {
  const auto [entry, is_new] = image_numbers_.try_emplace(index, images_.size());
  if (is_new) {
    const auto image = get<MyrImage>(myrGetImage, myrGetAssetContents(asset_), index);
    std::vector<glm::u8vec4> texels(std::size_t{image.width} * image.height);
    call(myrReadAssetImage, asset_, index, &texels.front().r);
    const std::string png = encodeImage(image, texels);
    images_.push_back(
        named(image.name, {{"mimeType", "image/png"}, {"bufferView", file_->addView(std::as_bytes(std::span(png)))}}));
  }
  return entry->second;
}

}  // namespace app
