#include <myriad/paint.h>

#include <glm/gtc/packing.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "api/objects.h"
#include "api/renderer_object.h"
#include "scene/materials.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_PATTERN_CAMOUFLAGE == layout::kCamouflagePattern && MYR_PATTERN_TEXTURE == layout::kTexturePattern);
static_assert(MYR_MAX_PATTERN_COLORS == layout::kPatternColors && MYR_FINISH_GLOW == layout::kGlowFinish);

float share(float value, const char* name) {
  checkArgument(value >= 0.0F && value <= 1.0F, "{} must be from 0 to 1, not {}", name, value);
  return value;
}

glm::vec3 color(const float* channels, const char* name) {
  const glm::vec3 value = glm::make_vec3(channels);
  return {share(value.r, name), share(value.g, name), share(value.b, name)};
}

float length(float value, const char* name) {
  checkArgument(value >= 1.0e-12F && value <= 1.0e12F, "{} must be a positive length, not {}", name, value);
  return value;
}

glm::vec3 direction(const float* components, const glm::vec3& fallback, const char* name) {
  const glm::vec3 unit = glm::normalize(glm::dvec3(orDefault(glm::make_vec3(components), fallback)));
  checkArgument(isFinite(unit), "{} is not finite", name);
  return unit;
}

/// `layer` is a zone or a decal.
layout::PaintFinish toFinish(const auto& layer, float flake_size) {
  constexpr float kMostGlow = 1.0e4F;
  checkArgument(layer.glow >= 0.0F && layer.glow <= kMostGlow, "glow must be from 0 to {}, not {}", kMostGlow,
                layer.glow);
  const float flake_frequency = 1.0F / length(orDefault(flake_size, 0.004F), "flake_size");
  const MyrFinish kind = knownValue(layer.finish, MYR_FINISH_GLOW, "its finish");
  return {static_cast<std::uint32_t>(kind), kind == MYR_FINISH_GLOW ? orDefault(layer.glow, 2.0F) : flake_frequency};
}

layout::SceneFeatures featuresOf(const MyrLiveryDesc* from) {
  const MyrLiveryDesc desc = readStruct(from, "desc");
  checkArgument(desc.zone_count <= MYR_MAX_ZONES, "a livery has at most {} zones", MYR_MAX_ZONES);
  checkArgument(desc.decal_count <= MYR_MAX_DECALS, "a livery has at most {} decals", MYR_MAX_DECALS);
  const auto isFinished = [](const auto& layer) {
    return knownValue(layer.finish, MYR_FINISH_GLOW, "a finish") != MYR_FINISH_NONE;
  };
  const bool has_finish = std::ranges::any_of(readStructs(desc.zones, desc.zone_count, "zones"), isFinished) ||
                          std::ranges::any_of(readStructs(desc.decals, desc.decal_count, "decals"), isFinished);
  return has_finish ? layout::kSceneOfFinishes : layout::kSceneOfPaint;
}

/// Turns a livery that featuresOf has accepted into records, and gathers the textures that they name.
class LiveryReader {
 public:
  explicit LiveryReader(scene::Paint& paint) : paint_(&paint) {}

  scene::LiveryContents read(const MyrLiveryDesc* from) && {
    const MyrLiveryDesc desc = readStruct(from, "desc");
    checkArgument(desc.mask_uv_set <= 1, "the mask's UV set must be 0 or 1");
    contents_.mask = take(desc.mask, ImageKind::kData, "the mask");
    contents_.mask_uv_set = desc.mask_uv_set;
    for (const MyrZone& zone : readStructs(desc.zones, desc.zone_count, "zones")) {
      within(formatted("zone {}", contents_.zones.size()), [&] { contents_.zones.push_back(toZone(zone)); });
    }
    for (const MyrDecal& decal : readStructs(desc.decals, desc.decal_count, "decals")) {
      within(formatted("decal {}", contents_.decals.size()), [&] { contents_.decals.push_back(toDecal(decal)); });
    }
    return std::move(contents_);
  }

 private:
  std::uint32_t take(MyrTextureId id, ImageKind kind, const char* name) {
    if (id.value == 0) return layout::kNoTexture;
    const scene::Texture& texture = *contents_.textures.emplace_back(paint_->textures().at(id.value));
    checkArgument(texture.kind == kind, "{} must be an image of {}", name,
                  kind == ImageKind::kColor ? "colour" : "data");
    return texture.word;
  }

  std::uint32_t patternSource(const MyrZone& zone) {
    if (zone.pattern == MYR_PATTERN_NONE) return 0;
    if (zone.pattern == MYR_PATTERN_TEXTURE) {
      checkArgument(zone.pattern_texture.value != 0, "its pattern has no texture");
      return take(zone.pattern_texture, ImageKind::kColor, "its pattern");
    }
    checkArgument(zone.pattern_color_count >= 1 && zone.pattern_color_count <= MYR_MAX_PATTERN_COLORS,
                  "its pattern needs from 1 to {} colours", MYR_MAX_PATTERN_COLORS);
    return zone.pattern_color_count;
  }

  layout::Zone toZone(const MyrZone& zone) {
    const MyrChannel channel = knownValue(zone.mask_channel, MYR_CHANNEL_ALPHA, "its mask channel");
    checkArgument(channel == MYR_CHANNEL_NONE || contents_.mask != layout::kNoTexture, "the livery has no mask");
    const auto halves = [&](int index) {
      const glm::vec3 value = color(zone.pattern_colors[index], "a colour of its pattern");
      return glm::uvec2(glm::packHalf2x16(value), glm::packHalf2x16({value.b, 0.0F}));
    };
    const std::string material = toString(zone.material_name);
    return {.material = material.empty() ? layout::kAnyMaterial : scene::materialKey(material),
            .mask_channel = static_cast<std::uint32_t>(channel),
            .pattern = static_cast<std::uint32_t>(knownValue(zone.pattern, MYR_PATTERN_TEXTURE, "its pattern")),
            .pattern_source = patternSource(zone),
            .color = color(zone.color, "its colour"),
            .metallic = share(zone.metallic, "metallic"),
            .direction = direction(zone.pattern_direction, {0.0F, 1.0F, 0.0F}, "pattern_direction"),
            .roughness = share(zone.roughness, "roughness"),
            .pattern_colors = {halves(0), halves(1), halves(2)},
            .finish = toFinish(zone, zone.flake_size),
            .pattern_frequency = 1.0F / length(orDefault(zone.pattern_size, 1.0F), "pattern_size"),
            .wear = share(zone.wear, "wear"),
            .wear_frequency = 1.0F / length(orDefault(zone.wear_size, 0.1F), "wear_size"),
            .seed = zone.seed};
  }

  layout::Decal toDecal(const MyrDecal& decal) {
    const glm::vec3 center = glm::make_vec3(decal.position);
    checkArgument(isFinite(center), "its position is not finite");
    const glm::vec3 normal = direction(decal.normal, {0.0F, 0.0F, 1.0F}, "its normal");
    const glm::vec3 usual_up = std::abs(normal.y) < 0.999F ? glm::vec3(0.0F, 1.0F, 0.0F) : glm::vec3(0.0F, 0.0F, -1.0F);
    const glm::vec3 across = glm::normalize(glm::cross(direction(decal.up, usual_up, "its up"), normal));
    checkArgument(isFinite(across), "its up lies along its normal");
    const glm::vec3 size{length(decal.size[0], "its width"), length(decal.size[1], "its height"),
                         length(orDefault(decal.depth, std::max(decal.size[0], decal.size[1])), "its depth")};
    const glm::vec4 tint = orDefault(glm::make_vec4(decal.color), glm::vec4(1.0F));
    return {.center = center,
            .reach = glm::dot(size, size) * (decal.mirrored ? -0.25F : 0.25F),
            .across = across / size.x,
            .metallic = share(decal.metallic, "metallic"),
            .down = glm::cross(across, normal) / size.y,
            .roughness = share(decal.roughness, "roughness"),
            .outward = normal / size.z,
            .texture_word = take(decal.texture, ImageKind::kColor, "its texture"),
            .color = {color(glm::value_ptr(tint), "its colour"), share(tint.a, "its alpha")},
            .finish = toFinish(decal, 0.0F)};
  }

  scene::Paint* paint_;
  scene::LiveryContents contents_;
};

template <typename Edit>
MyrResult editPaint(MyrRenderer* renderer, MyrError* error, const Edit& edit) {
  return editScene(renderer, error, [&](scene::Scene& scene) { edit(scene.paint()); });
}

}  // namespace

MyrResult myrCreateTexture(MyrRenderer* renderer, const MyrImage* image, MyrTextureId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    id->value = unwrap(renderer).createTexture(within("image", [&] { return copyImage(readStruct(image, "it")); }));
  });
}

MyrResult myrDestroyTexture(MyrRenderer* renderer, MyrTextureId id, MyrError* error) {
  return editPaint(renderer, error, [&](scene::Paint& paint) { paint.textures().erase(id.value); });
}

MyrResult myrCreateLivery(MyrRenderer* renderer, const MyrLiveryDesc* desc, MyrLiveryId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    unwrap(renderer).addFeatures(featuresOf(desc));
    renderer->editScene(
        [&](scene::Scene& scene) { id->value = scene.paint().addLivery(LiveryReader(scene.paint()).read(desc)); });
  });
}

MyrResult myrSetLivery(MyrRenderer* renderer, MyrLiveryId id, const MyrLiveryDesc* desc, MyrError* error) {
  return guard(error, [&] {
    unwrap(renderer).addFeatures(featuresOf(desc));
    renderer->editScene(
        [&](scene::Scene& scene) { scene.paint().updateLivery(id.value, LiveryReader(scene.paint()).read(desc)); });
  });
}

MyrResult myrDestroyLivery(MyrRenderer* renderer, MyrLiveryId id, MyrError* error) {
  return editPaint(renderer, error, [&](scene::Paint& paint) { paint.removeLivery(id.value); });
}

MyrResult myrPaintInstance(MyrRenderer* renderer, MyrInstanceId instance, MyrLiveryId livery,
                           const MyrTransform* paint_from_mesh, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    scene.paintInstance(instance.value, livery.value, toTransform(paint_from_mesh));
  });
}
