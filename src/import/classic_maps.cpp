#include "import/classic_maps.h"

#include <algorithm>

#include "core/error.h"
#include "import/udim.h"

namespace myr::import {
namespace {

/// No format says how high a height map's white stands above its black. We take this share of the image's longer side,
/// so that a finer image gives the same slopes; but at least two texels, or a small one would hardly show.
constexpr float kRelief = 0.01F;
constexpr float kLeastReliefTexels = 2.0F;

/// Puts the channel that a map names into all three colours.
Map pickChannel(ImageLibrary& library, Map map, std::optional<std::uint8_t> channel) {
  if (map.image == kNone || !channel) return map;
  map.image = library.derive(formatted("channel {}", *channel), map.image, [index = int{*channel}](Image& image) {
    for (glm::u8vec4& texel : image.texels) texel = {glm::u8vec3(texel[index]), 255};
  });
  return map;
}

/// By central differences. Green is up, while rows run down.
void turnHeightsToNormals(Image& image, const std::array<Wrap, 2>& wrap) {
  std::vector<std::uint16_t> heights(image.texels.size());
  std::ranges::transform(image.texels, heights.begin(),
                         [](glm::u8vec4 texel) { return static_cast<std::uint16_t>(texel.r + texel.g + texel.b); });
  const glm::ivec2 size(image.size);
  const float relief = std::max(kRelief * static_cast<float>(std::max(size.x, size.y)), kLeastReliefTexels);
  const auto slopeAt = [&](glm::ivec2 place, int axis) {
    const auto heightAt = [&](int step) {
      glm::ivec2 at = place;
      at[axis] = wrap[static_cast<std::size_t>(axis)] == Wrap::kRepeat ? (at[axis] + step + size[axis]) % size[axis]
                                                                       : std::clamp(at[axis] + step, 0, size[axis] - 1);
      return static_cast<float>(
          heights[(static_cast<std::size_t>(at.y) * image.size.x) + static_cast<std::size_t>(at.x)]);
    };
    return (heightAt(1) - heightAt(-1)) * (relief / (2.0F * 3.0F * 255.0F));
  };
  auto texel = image.texels.begin();
  for (glm::ivec2 place(0); place.y < size.y; ++place.y) {
    for (place.x = 0; place.x < size.x; ++place.x) {
      const glm::vec3 normal = glm::normalize(glm::vec3(-slopeAt(place, 0), slopeAt(place, 1), 1.0F));
      *texel++ = {(normal * 127.5F) + 128.0F, 255};
    }
  }
}

/// Heights are grey, and normals are mostly blue.
bool holdsNormals(const Image& image) {
  const auto blue = std::ranges::count_if(
      image.texels, [](glm::u8vec4 texel) { return texel.b > 160 && texel.b > std::min(texel.r, texel.g) + 32; });
  return 4 * blue > std::ssize(image.texels);
}

/// For two maps that become one image, which lies as the first does.
void align(ImportJob& job, ImageLibrary& library, Map& first, Map& second, const UvBounds& used) {
  if (first.image == kNone || second.image == kNone) return;
  if (first.uv_set != second.uv_set)
    job.note("gave opacity or metalness maps the UV set of their colour or roughness map", 1);
  const std::array<Map, 2> placed = placeTogether(job, library, {first, second}, used);
  first = placed[0];
  second = placed[1];
}

/// An opacity map is the alpha of its image if that has any, and otherwise its grey, unless it is the colour map too.
void addOpacity(ImportJob& job, ImageLibrary& library, Map opacity, const UvBounds& used, Material& material) {
  const bool has_alpha = std::ranges::any_of(job.source().images[opacity.image].load()->texels,
                                             [](glm::u8vec4 texel) { return texel.a < 255; });
  Map& base = material.maps[kBaseColorMap];
  if (base.image == opacity.image && !has_alpha) return;
  align(job, library, base, opacity, used);
  if (base.image != opacity.image) {
    const std::uint32_t image =
        library.combine("opacity", base.image, opacity.image, [=](glm::u8vec4 color, glm::u8vec4 other) {
          return glm::u8vec4(color.r, color.g, color.b, has_alpha ? other.a : other.g);
        });
    if (base.image == kNone) base = opacity;
    base.image = image;
  }
  if (material.alpha_mode == AlphaMode::kOpaque) material.alpha_mode = AlphaMode::kMask;
}

void addMetallicRoughness(ImportJob& job, ImageLibrary& library, Map metallic, Map roughness, const UvBounds& used,
                          Material& material) {
  const bool has_metallic = metallic.image != kNone;
  const bool has_roughness = roughness.image != kNone;
  if (!has_metallic && !has_roughness) return;
  align(job, library, roughness, metallic, used);
  Map& map = material.maps[kMetallicRoughnessMap];
  map = has_roughness ? roughness : metallic;
  map.image = library.combine(formatted("metalness ({}) and roughness ({})", has_metallic, has_roughness), map.image,
                              has_metallic ? metallic.image : map.image, [=](glm::u8vec4 rough, glm::u8vec4 metal) {
                                return glm::u8vec4(0, has_roughness ? rough.g : 255, has_metallic ? metal.g : 255, 255);
                              });
  if (has_metallic) material.metallic = 1.0F;
  if (has_roughness) material.roughness = 1.0F;
}

Map readNormals(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, const ClassicMapReader& read) {
  if (const Map normals = read(maps.normal, ImageKind::kData); normals.image != kNone) {
    if (!maps.bump.path.empty() && maps.bump.path != maps.normal.path) job.skip("bump maps beside a normal map", 1);
    return normals;
  }
  Map map = read(maps.bump, ImageKind::kData);
  if (map.image == kNone || holdsNormals(*job.source().images[map.image].load())) return map;
  map = pickChannel(library, map, maps.bump.channel);
  if (map.image == kNone) return map;
  const std::string purpose =
      formatted("normals, wrapped {} and {},", static_cast<int>(map.wrap[0]), static_cast<int>(map.wrap[1]));
  map.image =
      library.derive(purpose, map.image, [wrap = map.wrap](Image& image) { turnHeightsToNormals(image, wrap); });
  return map;
}

}  // namespace

glm::mat3x2 fromUpwardUvs(const glm::vec2& scale, const glm::vec2& offset) {
  return {glm::vec2(scale.x, 0.0F), glm::vec2(0.0F, scale.y), glm::vec2(offset.x, 1.0F - scale.y - offset.y)};
}

float roughnessFromShininess(float exponent) { return std::pow(2.0F / (std::max(exponent, 0.0F) + 2.0F), 0.25F); }

void applyClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, Material& material) {
  if (deferIfTiled(job, maps, material)) return;
  const auto read = [&](const ClassicMap& map, ImageKind kind) { return readClassicMap(job, library, map, kind); };
  convertClassicMaps(job, library, maps, read, {}, material);
}

bool needUsedUvs(const ClassicMaps& maps) {
  const auto differ = [](const ClassicMap& a, const ClassicMap& b) {
    return !a.path.empty() && !b.path.empty() && arePlacedApart(a.placement, b.placement);
  };
  return differ(maps.color, maps.opacity) || differ(maps.roughness, maps.metallic);
}

Map readClassicMap(ImportJob& job, ImageLibrary& library, const ClassicMap& from, ImageKind kind) {
  if (from.path.empty()) return {};
  const std::string name = from.path.substr(from.path.find_last_of("/\\") + 1);
  Map map = from.placement;
  map.image = library.use(formatted("image \"{}{}\"", from.base, from.path), name, kind, [&] {
    if (!from.embedded.empty()) return Bytes(from.embedded.begin(), from.embedded.end());
    return job.read(job.locate({.path = from.path, .base = from.base}));
  });
  return map.image == kNone ? Map{} : map;
}

void convertClassicMaps(ImportJob& job, ImageLibrary& library, const ClassicMaps& maps, const ClassicMapReader& read,
                        const UsedUvs& used, Material& material) {
  const auto readNumber = [&](const ClassicMap& map, ImageKind kind) {
    return pickChannel(library, read(map, kind), map.channel);
  };

  // Exporters leave a colour black when a map stands in for it.
  material.maps[kBaseColorMap] = read(maps.color, ImageKind::kColor);
  if (material.maps[kBaseColorMap].image != kNone && glm::vec3(material.base_color) == glm::vec3(0.0F)) {
    material.base_color = {glm::vec3(1.0F), material.base_color.a};
  }
  material.maps[kEmissiveMap] = read(maps.emissive, ImageKind::kColor);
  if (material.maps[kEmissiveMap].image != kNone && material.emissive == glm::vec3(0.0F)) {
    material.emissive = glm::vec3(1.0F);
  }

  if (const Map opacity = readNumber(maps.opacity, ImageKind::kColor); opacity.image != kNone) {
    addOpacity(job, library, opacity, used.color, material);
  }
  const Map metallic = readNumber(maps.metallic, ImageKind::kData);
  addMetallicRoughness(job, library, metallic, readNumber(maps.roughness, ImageKind::kData), used.roughness, material);
  const Map normals = readNormals(job, library, maps, read);
  material.maps[kNormalMap] = normals.image == kNone || normals.strength == 0.0F ? Map{} : normals;
}

}  // namespace myr::import
