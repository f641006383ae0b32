#include "paint/outfit.h"

#include <algorithm>
#include <utility>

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
               .pattern_texture = pattern_texture};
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
          .color = {decal.color.r, decal.color.g, decal.color.b, decal.opacity},
          .metallic = decal.metallic,
          .roughness = decal.roughness};
}

}  // namespace

/// A livery in the API's terms. It points into that livery.
struct Outfit::Described {
  std::vector<MyrZone> zones;
  std::vector<MyrDecal> decals;
  MyrLiveryDesc desc{};
};

Outfit::Described Outfit::describe(const Livery& livery) {
  Described made;
  for (const Zone& zone : livery.zones) {
    made.zones.push_back(toZone(zone, textureOf(zone.pattern.image, MYR_IMAGE_COLOR)));
  }
  for (const Decal& decal : livery.decals) {
    // To the library, clear black is the default: opaque white.
    if (decal.opacity > 0.0F) made.decals.push_back(toDecal(decal, textureOf(decal.art, MYR_IMAGE_COLOR)));
  }
  made.desc = {.struct_size = sizeof made.desc,
               .zone_count = static_cast<std::uint32_t>(made.zones.size()),
               .decal_count = static_cast<std::uint32_t>(made.decals.size()),
               .mask_uv_set = livery.mask_uv_set,
               .zones = made.zones.data(),
               .decals = made.decals.data(),
               .mask = textureOf(livery.mask, MYR_IMAGE_DATA)};
  return made;
}

MyrTextureId Outfit::textureOf(const SharedArt& art, MyrImageKind kind) {
  if (!art) return {};
  auto& kinds = textures_[art];
  if (!kinds.contains(kind)) {
    const MyrImage image{.struct_size = sizeof image,
                         .kind = kind,
                         .width = art->size.x,
                         .height = art->size.y,
                         .name = art->path.empty() ? art->shape.c_str() : art->path.c_str(),
                         .texels = &art->texels.front().r};
    kinds.emplace(kind, get<MyrTextureId>(myrCreateTexture, renderer_, &image));
  }
  return kinds.at(kind);
}

void Outfit::wear(std::vector<Livery> liveries) {
  std::vector<MyrLiveryId> ids;
  for (const Livery& livery : liveries) {
    try {
      const Described described = describe(livery);
      ids.push_back(get<MyrLiveryId>(myrCreateLivery, renderer_, &described.desc));
    } catch (const Failure& failure) {
      destroy(ids);
      throw Failure("{}: {}", livery.path.empty() ? "a livery" : livery.path, failure.what());
    }
  }
  if (ids.empty() && ids_.empty()) return;
  const auto wornBy = [&](std::size_t wearer) { return ids.empty() ? MyrLiveryId{} : ids[wearer % ids.size()]; };
  for (std::size_t i = 0; i < wearers_->parts.size(); ++i) {
    const Wearers::Part& part = wearers_->parts[i];
    call(myrPaintInstance, renderer_, instances_[i], wornBy(part.wearer), &part.paint_from_mesh);
  }
  for (std::size_t i = 0; characters_ != nullptr && i < characters_->size(); ++i) characters_->paint(i, wornBy(i));
  destroy(std::exchange(ids_, ids));
  liveries_ = std::move(liveries);
  dropUnusedTextures();
}

void Outfit::change(std::size_t index, Livery livery) {
  const Described described = describe(livery);
  call(myrSetLivery, renderer_, ids_.at(index), &described.desc);
  liveries_[index] = std::move(livery);
  dropUnusedTextures();
}

void Outfit::destroy(std::span<const MyrLiveryId> ids) const {
  for (const MyrLiveryId id : ids) call(myrDestroyLivery, renderer_, id);
}

void Outfit::dropUnusedTextures() {
  std::erase_if(textures_, [&](const auto& entry) {
    if (entry.first.use_count() > 1) return false;
    for (const auto& [kind, texture] : entry.second) call(myrDestroyTexture, renderer_, texture);
    return true;
  });
}

}  // namespace app
