#include "paint/described_livery.h"

#include <algorithm>
#include <cfloat>

#include "common/failure.h"

namespace app {
namespace {

MyrZone toZone(const Zone& zone, MyrTextureId pattern_texture) {
  const Pattern& pattern = zone.pattern;
  MyrZone made{.struct_size = sizeof made,
               .mask_channel = zone.mask,
               .material_name = zone.material.empty() ? nullptr : zone.material.c_str(),
               .color = {zone.color.r, zone.color.g, zone.color.b},
               .metallic = zone.metallic,
               .roughness = zone.roughness,
               .wear = zone.wear,
               .wear_size = zone.wear_size,
               .pattern = pattern.kind,
               .pattern_size = pattern.size,
               .pattern_direction = {pattern.direction.x, pattern.direction.y, pattern.direction.z},
               .seed = zone.seed,
               .finish = zone.finish,
               .pattern_texture = pattern_texture,
               .glow = zone.glow,
               .flake_size = zone.flake_size};
  for (const glm::vec3& color : pattern.colors) {
    std::copy_n(&color.r, 3, made.pattern_colors[made.pattern_color_count++]);
  }
  return made;
}

MyrDecal toDecal(const Decal& decal, MyrTextureId texture) {
  const glm::vec2 size = decal.fullSize();
  return {.struct_size = sizeof(MyrDecal),
          .mirrored = decal.mirrored,
          .texture = texture,
          .position = {decal.position.x, decal.position.y, decal.position.z},
          .normal = {decal.normal.x, decal.normal.y, decal.normal.z},
          .up = {decal.up.x, decal.up.y, decal.up.z},
          .size = {size.x, size.y},
          .depth = decal.depth,
          // To the library, clear black is the default: opaque white.
          .color = {decal.color.r, decal.color.g, decal.color.b, std::max(decal.opacity, FLT_MIN)},
          .metallic = decal.metallic,
          .roughness = decal.roughness,
          .finish = decal.finish,
          .glow = decal.glow};
}

}  // namespace

MyrTextureId createTexture(MyrRenderer* renderer, const Art& art, MyrImageKind kind) {
  const MyrImage image{.struct_size = sizeof image,
                       .kind = kind,
                       .width = art.size.x,
                       .height = art.size.y,
                       .name = art.path.empty() ? art.shape.c_str() : art.path.c_str(),
                       .texels = &art.texels.front().r};
  return get<MyrTextureId>(myrCreateTexture, renderer, &image);
}

DescribedLivery::DescribedLivery(const Livery& livery, const TextureOf& texture_of) {
  const auto texture = [&](const SharedArt& art, MyrImageKind kind) {
    return art ? texture_of(art, kind) : MyrTextureId{};
  };
  for (const Zone& zone : livery.zones) zones_.push_back(toZone(zone, texture(zone.pattern.image, MYR_IMAGE_COLOR)));
  for (const Decal& decal : livery.decals) decals_.push_back(toDecal(decal, texture(decal.art, MYR_IMAGE_COLOR)));
  desc_ = {.struct_size = sizeof desc_,
           .zone_count = static_cast<std::uint32_t>(zones_.size()),
           .decal_count = static_cast<std::uint32_t>(decals_.size()),
           .mask_uv_set = livery.mask_uv_set,
           .zones = zones_.data(),
           .decals = decals_.data(),
           .mask = texture(livery.mask, MYR_IMAGE_DATA)};
}

}  // namespace app
