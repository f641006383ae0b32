#include "assets/materials.h"

#include <ranges>

#include "binding/calls.h"

namespace myr::godot {
namespace {

/// No light enters what is unlit, or metal all over.
bool isGlass(const MyrMaterial& material) {
  return material.lobes.present && material.lobes.transmission > 0 && !material.unlit &&
         (material.metallic < 1 || material.metallic_roughness_map.present);
}

bool lieAlike(const MyrMap& a, const MyrMap& b) {
  return a.present && b.present && a.uv_set == b.uv_set &&
         glm::make_mat3x2(&a.transform[0][0]) == glm::make_mat3x2(&b.transform[0][0]);
}

Color opaque(const float* rgb) { return {{glm::make_vec3(rgb), 1}}; }

Variant describeMap(const MyrMap& map) {
  if (!map.present) return {};
  return Variant::dictionary({{"image", map.image},
                              {"nearest", map.nearest},
                              {"repeats", map.wrap[0] != MYR_WRAP_CLAMP || map.wrap[1] != MYR_WRAP_CLAMP},
                              {"strength", map.strength}});
}

Variant describeMaterial(const MyrMaterial& material, const std::string& name) {
  const MyrLobes lobes = material.lobes.present ? material.lobes : get<MyrLobes>(myrGetDefaultLobes);
  const MyrMap second = findUvMaps(material)[1];
  return Variant::dictionary({{"name", name},
                              {"blended", isBlended(material)},
                              {"masked", material.alpha_mode == MYR_ALPHA_MASK},
                              {"has_alpha", material.alpha_mode == MYR_ALPHA_BLEND},
                              {"base_color", Color{glm::make_vec4(material.base_color)}},
                              {"emissive", opaque(material.emissive)},
                              {"metallic", material.metallic},
                              {"roughness", material.roughness},
                              {"alpha_cutoff", material.alpha_cutoff},
                              {"double_sided", material.double_sided},
                              {"unlit", material.unlit},
                              {"base_color_map", describeMap(material.base_color_map)},
                              {"normal_map", describeMap(material.normal_map)},
                              {"metallic_roughness_map", describeMap(material.metallic_roughness_map)},
                              {"occlusion_map", describeMap(material.occlusion_map)},
                              {"emissive_map", describeMap(material.emissive_map)},
                              {"emission_on_uv2", lieAlike(material.emissive_map, second)},
                              {"ao_on_uv2", lieAlike(material.occlusion_map, second)},
                              {"clearcoat", lobes.clearcoat},
                              {"clearcoat_roughness", lobes.clearcoat_roughness},
                              {"clearcoat_map", describeMap(lobes.clearcoat_map)},
                              {"sheen_color", opaque(lobes.sheen_color)},
                              {"specular", lobes.specular},
                              {"specular_color", opaque(lobes.specular_color)},
                              {"ior", lobes.ior},
                              {"anisotropy", lobes.anisotropy},
                              {"anisotropy_rotation", lobes.anisotropy_rotation},
                              {"anisotropy_map", describeMap(lobes.anisotropy_map)},
                              {"transmission", isGlass(material) ? lobes.transmission : 0.0F},
                              {"transmission_map", describeMap(lobes.transmission_map)},
                              {"thickness", lobes.thickness},
                              {"thickness_map", describeMap(lobes.thickness_map)},
                              {"attenuation_color", opaque(lobes.attenuation_color)},
                              {"attenuation_distance", lobes.attenuation_distance}});
}

}  // namespace

bool isBlended(const MyrMaterial& material) { return material.alpha_mode == MYR_ALPHA_BLEND || isGlass(material); }

std::array<MyrMap, 2> findUvMaps(const MyrMaterial& material) {
  const MyrLobes& lobes = material.lobes;
  MyrMap first{};
  for (const MyrMap& map : {material.base_color_map, material.normal_map, material.metallic_roughness_map,
                            lobes.transmission_map, lobes.thickness_map, lobes.clearcoat_map, lobes.anisotropy_map,
                            material.emissive_map, material.occlusion_map}) {
    if (!first.present) first = map;
  }
  for (const MyrMap& map : {material.emissive_map, material.occlusion_map}) {
    if (map.present && !lieAlike(map, first)) return {first, map};
  }
  return {first, MyrMap{}};
}

Variant describeMaterials(const Asset& asset) {
  const std::vector<std::string> names = asset.materialNames();
  return Variant::array(std::views::iota(0U, asset.info().material_count),
                        [&](std::uint32_t index) { return describeMaterial(asset.material(index), names[index]); });
}

}  // namespace myr::godot
