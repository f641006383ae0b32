#include "scene/materials.h"

#include <bit>
#include <string>

namespace myr::scene {
namespace {

static_assert(kBaseColorMap == layout::kBaseColorRole && kEmissiveMap == layout::kEmissiveRole);
static_assert(static_cast<std::uint32_t>(Wrap::kMirror) == layout::kMirrorWrap);
static_assert(static_cast<std::uint32_t>(AlphaMode::kBlend) == layout::kBlendAlpha);

layout::Map packMap(const Map& map, std::uint32_t texture_word) {
  return {.linear = {map.transform[0], map.transform[1]},
          .offset = map.transform[2],
          .wrap = {map.wrap[0], map.wrap[1]},
          .texture_word = texture_word,
          .uv_set = map.uv_set,
          .nearest = map.nearest ? 1U : 0U,
          .strength = map.strength};
}

}  // namespace

// FNV-1a.
std::uint32_t materialKey(std::string_view name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x01000193U;
  return std::max(hash, 1U);
}

std::vector<layout::Material> packMaterials(std::span<const Material> materials,
                                            std::span<const std::uint32_t> textures) {
  std::vector<layout::Material> slots(materials.size());
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const Material& material = materials[i];
    std::uint32_t traits = static_cast<std::uint32_t>(material.alpha_mode) << 5U | (material.unlit ? 1U << 7U : 0U) |
                           static_cast<std::uint32_t>(slots.size() - i) << 8U;
    for (std::uint32_t role = 0; role < kMapRoles; ++role) {
      const Map& map = material.maps[role];
      if (map.image == kNone) continue;
      traits |= 1U << role;
      slots.push_back(std::bit_cast<layout::Material>(packMap(map, textures[map.image])));
    }
    slots[i] = {.base_color = material.base_color,
                .emissive = material.emissive,
                .metallic = material.metallic,
                .roughness = material.roughness,
                .alpha_cutoff = material.alpha_cutoff,
                .traits = traits,
                .key = materialKey(material.name.empty() ? std::to_string(i) : material.name)};
  }
  return slots;
}

}  // namespace myr::scene
