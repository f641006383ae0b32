#include "scene/livery.h"

#include <algorithm>
#include <cfloat>

#include "binding/calls.h"

namespace myr::godot {
namespace {

MyrLiveryId createBareLivery(MyrRenderer* renderer) {
  const MyrLiveryDesc bare{.struct_size = sizeof bare};
  return get<MyrLiveryId>(myrCreateLivery, renderer, &bare);
}

glm::vec4 linearOf(const Variant& color) {
  return glm::clamp(color.call("srgb_to_linear").as<Color>().rgba, 0.0F, 1.0F);
}

/// What a MyriadLiveryLayer has, into a MyrZone or a MyrDecal.
void readLayer(const Variant& layer, auto& read) {
  fill(read.color, linearOf(layer["color"]));
  read.metallic = layer["metallic"].as<float>();
  read.roughness = layer["roughness"].as<float>();
  read.finish = layer["finish"].as<MyrFinish>();
  read.glow = std::max(layer["glow"].as<float>(), FLT_MIN);  // Zero would be the default.
}

/// As bytes of red, green, blue and alpha, with no mip levels.
Variant plainImageOf(const Variant& texture) {
  constexpr int kRgba8 = 5;  // Of Image.Format.
  const Variant stored = texture.call("get_image");
  if (!stored.isObject()) throw std::invalid_argument("a texture has no image");
  Variant image = stored.call("duplicate");
  image.call("decompress");
  image.call("clear_mipmaps");
  image.call("convert", {kRgba8});
  return image;
}

}  // namespace

Livery::Livery(MyrRenderer* renderer) : livery_(renderer, createBareLivery(renderer)) {
  const MyrArtSetDesc art{.struct_size = sizeof art, .renderer = renderer};
  shapes_.reset(get<MyrArtSet*>(myrCreateArtSet, &art));
}

void Livery::update(const Variant& resource) {
  Reading reading;
  // The inspector makes an empty place before it is filled.
  std::vector<MyrZone> zones;
  for (const Variant& zone : resource["zones"].elements()) {
    if (zone.isObject()) zones.push_back(readZone(zone, reading));
  }
  std::vector<MyrDecal> decals;
  for (const Variant& decal : resource["decals"].elements()) {
    if (decal.isObject()) decals.push_back(readDecal(decal, reading));
  }
  const MyrLiveryDesc desc{.struct_size = sizeof desc,
                           .zone_count = static_cast<std::uint32_t>(zones.size()),
                           .decal_count = static_cast<std::uint32_t>(decals.size()),
                           .mask_uv_set = resource["mask_uv_set"].as<std::uint32_t>(),
                           .zones = zones.data(),
                           .decals = decals.data(),
                           .mask = readTexture(resource["mask"], MYR_IMAGE_DATA, reading)};
  call(myrSetLivery, livery_.renderer(), livery_.id(), &desc);
  textures_ = std::move(reading.textures);
}

MyrZone Livery::readZone(const Variant& zone, Reading& reading) {
  const std::string& material = reading.names.emplace_back(zone["material"].as<std::string>());
  MyrZone read{.struct_size = sizeof read,
               .mask_channel = zone["mask_channel"].as<MyrChannel>(),
               .material_name = material.empty() ? nullptr : material.c_str(),
               .wear = zone["wear"].as<float>(),
               .wear_size = zone["wear_size"].as<float>(),
               .pattern = zone["pattern"].as<MyrPattern>(),
               .pattern_size = zone["pattern_size"].as<float>(),
               .seed = zone["variation"].as<std::uint32_t>(),
               .flake_size = zone["flake_size"].as<float>()};
  readLayer(zone, read);
  fill(read.pattern_direction, zone["pattern_direction"].as<glm::vec3>());
  for (const Variant& color : zone["pattern_colors"].elements()) {
    if (read.pattern_color_count == MYR_MAX_PATTERN_COLORS) break;
    fill(read.pattern_colors[read.pattern_color_count++], linearOf(color));
  }
  if (read.pattern == MYR_PATTERN_TEXTURE) {
    read.pattern_texture = readArt(zone["pattern_texture"], zone["pattern_shape"], reading);
  }
  return read;
}

MyrDecal Livery::readDecal(const Variant& decal, Reading& reading) {
  MyrDecal read{.struct_size = sizeof read,
                .mirrored = decal["mirrored"].as<bool>(),
                .texture = readArt(decal["texture"], decal["shape"], reading),
                .depth = decal["depth"].as<float>()};
  fill(read.position, decal["position"].as<glm::vec3>());
  fill(read.normal, decal["normal"].as<glm::vec3>());
  fill(read.up, decal["up"].as<glm::vec3>());
  fill(read.size, decal["size"].as<glm::vec2>());
  readLayer(decal, read);
  read.color[3] = std::max(read.color[3], FLT_MIN);  // All zero would be the default.
  return read;
}

MyrTextureId Livery::readArt(const Variant& texture, const Variant& shape, Reading& reading) {
  const auto name = shape.as<std::string>();
  if (texture.isObject() || name.empty()) return readTexture(texture, MYR_IMAGE_COLOR, reading);
  MyrArt art{.struct_size = sizeof art, .shape = name.c_str()};
  call(myrAddArt, shapes_.get(), &art);
  return art.texture;
}

MyrTextureId Livery::readTexture(const Variant& texture, MyrImageKind kind, Reading& reading) {
  if (!texture.isObject()) return {};
  const std::pair key(texture.call("get_instance_id").as<std::uint64_t>(), kind);
  std::shared_ptr<const Texture>& made = textures_[key];
  if (!made) {
    const Variant image = plainImageOf(texture);
    const Variant texels = image.call("get_data");
    const auto size = image.call("get_size").as<glm::uvec2>();
    const MyrImage desc{sizeof desc, kind, size.x, size.y, "", texels.items<std::uint8_t>().data()};
    if (texels.items<std::uint32_t>().size() != std::size_t{size.x} * size.y) {
      throw std::invalid_argument("a texture is compressed in a way that Godot cannot undo. Import it as lossless");
    }
    made =
        std::make_shared<Texture>(livery_.renderer(), get<MyrTextureId>(myrCreateTexture, livery_.renderer(), &desc));
  }
  reading.textures[key] = made;
  return made->id();
}

}  // namespace myr::godot
