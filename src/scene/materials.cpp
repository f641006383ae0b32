#include "scene/materials.h"

#include <bit>
#include <string>

namespace myr::scene {
namespace {

static_assert(kBaseColorMap == layout::kBaseColorRole && kThicknessMap == layout::kThicknessRole);
static_assert(static_cast<std::uint32_t>(Wrap::kMirror) == layout::kMirrorWrap);
static_assert(static_cast<std::uint32_t>(AlphaMode::kBlend) == layout::kBlendAlpha);

layout::Map packMap(const Map& map, const MapTexture& texture) {
  return {
      .linear = {map.transform[0], map.transform[1]},
      .offset = map.transform[2],
      .wrap = {map.wrap[0], map.wrap[1]},
      .texture_word = texture.word,
      .uv_set = map.uv_set,
      .traits = (map.nearest ? layout::kNearestMap : 0U) | (texture.has_lost_normals ? layout::kLostNormalsMap : 0U),
      .strength = map.strength};
}

layout::Lobes packLobes(const Lobes& lobes) {
  const float amplitude = (lobes.ior - 1.0F) / (lobes.ior + 1.0F);
  return {.dielectric = lobes.specular_color * amplitude * amplitude,
          .specular = lobes.specular,
          .sheen_color = lobes.sheen_color,
          .sheen_roughness = lobes.sheen_roughness,
          .clearcoat = lobes.clearcoat,
          .clearcoat_roughness = lobes.clearcoat_roughness,
          .anisotropy = lobes.anisotropy,
          .anisotropy_rotation = lobes.anisotropy_rotation};
}

/// A bit for each role from `first` up to `end` that has a map.
std::uint32_t rolesOf(const Material& material, std::uint32_t first, std::uint32_t end) {
  std::uint32_t roles = 0;
  for (std::uint32_t role = first; role < end; ++role) roles |= material.maps[role].image != kNone ? 1U << role : 0U;
  return roles;
}

layout::FilmAndVolume packFilmAndVolume(const Material& material) {
  const Lobes& lobes = material.lobes;
  const glm::dvec3 left = glm::max(glm::dvec3(lobes.attenuation_color), 1.0e-6);
  const double distance = lobes.attenuation_distance;
  return {.iridescence = lobes.iridescence,
          .film_ior = lobes.film_ior,
          .film_thickness = lobes.film_thickness,
          .absorption = distance > 0.0 ? glm::min(-glm::log(left) / distance, 1.0e18) : glm::dvec3(0.0),
          .roles = rolesOf(material, kClearcoatMap, kMapRoles),
          .transmission = material.transmits() ? lobes.transmission : 0.0F,
          .thickness = std::min(lobes.thickness, 1.0e18F),
          .ior = lobes.ior,
          .dispersion = lobes.dispersion};
}

}  // namespace

// FNV-1a.
std::uint32_t materialKey(std::string_view name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x01000193U;
  return std::max(hash, 1U);
}

std::vector<layout::Material> packMaterials(std::span<const Material> materials, std::span<const Variant> variants,
                                            std::span<const MapTexture> textures) {
  std::vector<layout::Material> slots(materials.size() * (1 + variants.size()));
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const Material& material = materials[i];
    const std::uint32_t traits = rolesOf(material, 0, kClearcoatMap) |
                                 static_cast<std::uint32_t>(material.alpha_mode) << 5U |
                                 (material.unlit ? 1U << 7U : 0U) | (material.hasLobes() ? 1U << 8U : 0U) |
                                 (material.transmits() ? 1U << 9U : 0U) |
                                 static_cast<std::uint32_t>(slots.size() - i) << layout::kMapOffsetShift;
    const auto add = [&](const auto& record) { slots.push_back(std::bit_cast<layout::Material>(record)); };
    for (std::uint32_t role = 0; role < kMapRoles; ++role) {
      if (role == kClearcoatMap && material.hasLobes()) {
        add(packLobes(material.lobes));
        add(packFilmAndVolume(material));
      }
      if (const Map& map = material.maps[role]; map.image != kNone) add(packMap(map, textures[map.image]));
    }
    slots[i] = {.base_color = material.base_color,
                .emissive = material.emissive,
                .metallic = material.metallic,
                .roughness = material.roughness,
                .alpha_cutoff = material.alpha_cutoff,
                .traits = traits,
                .key = materialKey(material.name.empty() ? std::to_string(i) : material.name)};
  }

  // A copy shares the maps of its original.
  const auto copy = [&](std::size_t original, std::size_t slot) {
    slots[slot] = slots[original];
    slots[slot].traits -= static_cast<std::uint32_t>(slot - original) << layout::kMapOffsetShift;
  };
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const std::size_t first = (i + 1) * materials.size();
    for (std::size_t material = 0; material < materials.size(); ++material) copy(material, first + material);
    for (const auto [from, to] : variants[i].swaps) copy(to, first + from);
  }
  return slots;
}

}  // namespace myr::scene
