#include "import/fbx/materials.h"

#include <algorithm>

#include "import/fbx/factors.h"
#include "import/text.h"

namespace myr::import::fbx {
namespace {

enum Role : std::uint8_t { kColor, kOpacity, kNormal, kBump, kEmissive, kRoughness, kMetallic };

constexpr std::array kMapsByRole{&ClassicMaps::color,   &ClassicMaps::opacity,  &ClassicMaps::normal,
                                 &ClassicMaps::bump,    &ClassicMaps::emissive, &ClassicMaps::roughness,
                                 &ClassicMaps::metallic};

/// The properties of FBX's own materials; of Maya's standard and Stingray ones; and of 3ds Max's physical, OpenPBR, PBR
/// and glTF ones.
constexpr auto kMapProperties = std::to_array<std::pair<std::string_view, Role>>({
    {"DiffuseColor", kColor},
    {"TransparentColor", kOpacity},
    {"TransparencyFactor", kOpacity},
    {"NormalMap", kNormal},
    {"Bump", kBump},
    {"EmissiveColor", kEmissive},
    {"Maya|baseColor", kColor},
    {"Maya|opacity", kOpacity},
    {"Maya|normalCamera", kBump},
    {"Maya|emissionColor", kEmissive},
    {"Maya|specularRoughness", kRoughness},
    {"Maya|metalness", kMetallic},
    {"Maya|TEX_color_map", kColor},
    {"Maya|TEX_normal_map", kNormal},
    {"Maya|TEX_emissive_map", kEmissive},
    {"Maya|TEX_roughness_map", kRoughness},
    {"Maya|TEX_metallic_map", kMetallic},
    {"3dsMax|Parameters|base_color_map", kColor},
    {"3dsMax|Parameters|cutout_map", kOpacity},
    {"3dsMax|Parameters|bump_map", kBump},
    {"3dsMax|Parameters|emit_color_map", kEmissive},
    {"3dsMax|Parameters|emission_color_map", kEmissive},
    {"3dsMax|Parameters|roughness_map", kRoughness},
    {"3dsMax|Parameters|specular_roughness_map", kRoughness},
    {"3dsMax|Parameters|metalness_map", kMetallic},
    {"3dsMax|Parameters|base_metalness_map", kMetallic},
    {"3dsMax|main|base_color_map", kColor},
    {"3dsMax|main|opacity_map", kOpacity},
    {"3dsMax|main|norm_map", kNormal},
    {"3dsMax|main|emit_color_map", kEmissive},
    {"3dsMax|main|Roughness_Map", kRoughness},
    {"3dsMax|main|metalness_map", kMetallic},
    {"3dsMax|main|baseColorMap", kColor},
    {"3dsMax|main|AlphaMap", kOpacity},
    {"3dsMax|main|normalMap", kNormal},
    {"3dsMax|main|emissionMap", kEmissive},
    {"3dsMax|main|roughnessMap", kRoughness},
    {"3dsMax|main|metalnessMap", kMetallic},
});

/// Blender has these stand for the inputs of its principled shader.
constexpr auto kBlenderMapProperties = std::to_array<std::pair<std::string_view, Role>>({
    {"ShininessExponent", kRoughness},
    {"ReflectionFactor", kMetallic},
});

std::string_view pathOf(const Object& object) {
  for (const std::string_view name : {"RelativeFilename", "FileName", "Filename"}) {
    if (const std::string_view path = object.child(name).text(); !path.empty()) return path;
  }
  return "";
}

/// Stingray's materials keep their textures, with a switch for each.
bool isSwitchedOff(const Object& material, std::string_view property) {
  constexpr std::string_view kPrefix = "Maya|TEX_";
  return property.starts_with(kPrefix) &&
         material.properties.number(formatted("Maya|use_{}", property.substr(kPrefix.size())), 1.0) == 0.0;
}

bool holdsFile(const Object& video) { return !video.child("Content").text().empty(); }

/// The texture with an image that `source` comes down to: the lowest of layers, or the input of a shader. May be null.
const Object* findImageTexture(ImportJob& job, const Object* source) {
  constexpr int kMostSteps = 8;
  for (int step = 0; step < kMostSteps; ++step) {
    job.unpack(source->links.size(), sizeof(Link));
    if (source->type == "Texture" && (!pathOf(*source).empty() || !source->parts("Video").empty())) return source;
    const auto isTexture = [](const Link& link) { return link.object->type.ends_with("Texture"); };
    const auto input = std::ranges::find_if(source->links, isTexture);
    if (input == source->links.end()) return nullptr;
    job.skip("textures that are layered on or mixed with another",
             static_cast<std::size_t>(std::ranges::count_if(source->links, isTexture)) - 1);
    source = input->object;
  }
  return nullptr;
}

Map placementOf(const Properties& texture) {
  const glm::dvec3 scale = texture.vector("Scaling", glm::dvec3(1.0));
  const double angle = glm::radians(texture.vector("Rotation").z);
  const glm::dvec2 scaling_pivot = texture.vector("TextureScalingPivot");
  const glm::dvec2 rotation_pivot = texture.vector("TextureRotationPivot");
  const glm::dmat2 turn(std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle));
  // Our V runs down an image, and theirs up.
  const auto place = [&](glm::dvec2 uv) {
    uv.y = 1.0 - uv.y;
    if (texture.flag("UVSwap", false)) std::swap(uv.x, uv.y);
    uv = (glm::dvec2(scale) * (uv - scaling_pivot)) + scaling_pivot;
    uv = (turn * (uv - rotation_pivot)) + rotation_pivot + glm::dvec2(texture.vector("Translation"));
    return glm::dvec2(uv.x, 1.0 - uv.y);
  };
  const glm::dvec2 origin = place({0.0, 0.0});
  const auto wrap = [&](const char* name) { return texture.flag(name, false) ? Wrap::kClamp : Wrap::kRepeat; };
  return {.transform = glm::dmat3x2(place({1.0, 0.0}) - origin, place({0.0, 1.0}) - origin, origin),
          .wrap = {wrap("WrapModeU"), wrap("WrapModeV")}};
}

/// Text has them in base64, and may end one anywhere, or with padding.
Bytes joinPieces(const Record& content) {
  Bytes bytes;
  std::string pending;
  Values pieces(content);
  for (Value piece = pieces.next(); piece || !pending.empty(); piece = pieces.next()) {
    pending += piece.text();
    if (piece && !pending.ends_with('=')) continue;
    const ByteSpan raw = std::as_bytes(std::span(pending));
    const Bytes decoded = content.form == Form::kText ? decodeBase64(pending) : Bytes(raw.begin(), raw.end());
    bytes.insert(bytes.end(), decoded.begin(), decoded.end());
    pending.clear();
  }
  return bytes;
}

void weighMaps(const Document& document, const Object& source, ClassicMaps& maps, Material& material) {
  maps.normal.placement.strength = maps.bump.placement.strength =
      static_cast<float>(source.properties.number("BumpFactor", 1.0));
  if (maps.emissive.path.empty()) return;
  material.emissive = glm::vec3(std::max(readEmissiveMapWeight(document, source), 0.0F));
  if (material.emissive.r == 0.0F) maps.emissive = {};
}

const Object* atOrNull(std::span<const Object* const> objects, std::int32_t index) {
  return index >= 0 && std::cmp_less(index, objects.size()) ? objects[static_cast<std::size_t>(index)] : nullptr;
}

}  // namespace

Materials::Materials(const Document& document) : document_(&document), images_(document.job()) {
  for (const Object& object : document.objects()) {
    if (object.type != "Video" || !holdsFile(object)) continue;
    const auto [first, is_new] = videos_.try_emplace(pathOf(object), &object);
    if (!is_new && !std::ranges::equal(contentOf(*first->second), contentOf(object))) namesakes_.insert(&object);
  }
}

std::vector<std::uint32_t> Materials::use(const Object& model, std::span<const Slots> slots,
                                          std::span<const std::string_view> uv_names) {
  document_->job().unpack(slots.size() + model.links.size(), sizeof(Variant));
  const std::vector<const Object*> materials = model.parts("Material");
  const std::vector<const Object*> textures = model.parts("Texture");
  std::vector<std::uint32_t> numbers;
  for (const Slots& each : slots) {
    // An instance that has fewer materials than its geometry has slots goes through them again.
    const std::int32_t count = std::max(static_cast<std::int32_t>(materials.size()), 1);
    Variant variant{.material = atOrNull(materials, each.material % count)};
    variant.textures = texturesOf(variant.material);
    for (std::size_t i = 0; i < each.textures.size(); ++i) {
      if (const Object* texture = atOrNull(textures, each.textures[i])) {
        assign({.object = texture, .property = kOldTextureLayers[i].second}, variant.textures);
      }
    }
    for (std::size_t role = 0; role < kRoles; ++role) {
      if (variant.textures[role] == nullptr) continue;
      const auto named = std::ranges::find(uv_names, variant.textures[role]->properties.text("UVSet"));
      if (named != uv_names.end()) variant.uv_sets[role] = static_cast<std::uint8_t>(named - uv_names.begin());
    }
    const auto [entry, is_new] = numbers_.try_emplace(variant);
    if (is_new) entry->second = add(variant);
    numbers.push_back(entry->second);
  }
  return numbers;
}

const Materials::Textures& Materials::texturesOf(const Object* material) {
  const auto [entry, is_new] = textures_.try_emplace(material);
  if (is_new && material != nullptr) {
    for (const Link& link : material->links) {
      if (!isSwitchedOff(*material, link.property)) assign(link, entry->second);
    }
  }
  return entry->second;
}

void Materials::assign(const Link& link, Textures& textures) const {
  bool is_known = false;
  const auto assignFrom = [&](std::span<const std::pair<std::string_view, Role>> properties) {
    for (const auto& [name, role] : properties) {
      is_known = is_known || name == link.property;
      if (name == link.property && textures[role] == nullptr) {
        textures[role] = findImageTexture(document_->job(), link.object);
      }
    }
  };
  assignFrom(kMapProperties);
  if (document_->tool() == Tool::kBlender) assignFrom(kBlenderMapProperties);
  if (!is_known && link.object->type.ends_with("Texture")) document_->job().skip("maps of other kinds", 1);
}

std::uint32_t Materials::add(const Variant& variant) {
  std::vector<Material>& materials = document_->job().source().scene.materials;
  if (materials.size() == kMaxMaterials) {
    fail(ErrorCode::kUnsupported, "it has more than {} materials, which is the limit", kMaxMaterials);
  }
  Material material = variant.material == nullptr ? Material{} : readFactors(*document_, *variant.material);
  document_->job().unpack(material.name.size(), 1);
  ClassicMaps maps;
  for (std::size_t role = 0; role < kRoles; ++role) {
    if (variant.textures[role] == nullptr) continue;
    maps.*kMapsByRole[role] = readMap(*variant.textures[role]);
    (maps.*kMapsByRole[role]).placement.uv_set = variant.uv_sets[role];
  }
  // In FBX, a texture takes the place of a factor.
  if (variant.textures[kOpacity] != nullptr) {
    material.base_color.a = 1.0F;
    material.alpha_mode = AlphaMode::kOpaque;
  }
  if (variant.material != nullptr) weighMaps(*document_, *variant.material, maps, material);
  applyClassicMaps(document_->job(), images_, maps, material);
  if (variant.textures[kColor] != nullptr && material.maps[kBaseColorMap].image != kNone) {
    material.base_color = {glm::vec3(1.0F), material.base_color.a};
  }
  materials.push_back(std::move(material));
  return static_cast<std::uint32_t>(materials.size() - 1);
}

ClassicMap Materials::readMap(const Object& texture) {
  document_->job().unpack(texture.links.size(), sizeof(Link));
  document_->chargeFor(*texture.record);
  const std::vector<const Object*> own = texture.parts("Video");
  const Object* video = own.empty() ? nullptr : own.front();
  ClassicMap map{.path = std::string(pathOf(texture)), .placement = placementOf(texture.properties)};
  document_->job().unpack(map.path.size(), 1);
  if (map.path.empty() && video != nullptr) map.path = pathOf(*video);
  if (video == nullptr || !holdsFile(*video)) {
    const auto holder = videos_.find(video == nullptr ? std::string_view(map.path) : pathOf(*video));
    video = holder == videos_.end() ? nullptr : holder->second;
  }
  if (video == nullptr) {
    const std::string full(texture.child("FileName").text());
    document_->job().unpack(full.size(), 1);
    const auto isFound = [&](const std::string& path) {
      return !path.empty() && document_->job().mention({.path = path});
    };
    if (!isFound(map.path) && isFound(full)) map.path = full;
    return map;
  }
  map.embedded = contentOf(*video);
  if (namesakes_.contains(video)) map.base = formatted("({}) ", video - document_->objects().data());
  if (map.path.empty()) map.path = formatted("{} ({})", video->name, video - document_->objects().data());
  return map;
}

ByteSpan Materials::contentOf(const Object& video) {
  const Record& content = video.child("Content");
  if (content.form != Form::kText && !content.value(1)) return std::as_bytes(std::span(content.text()));
  const auto [entry, is_new] = joined_.try_emplace(&video);
  if (!is_new) return entry->second;
  try {
    entry->second = joinPieces(content);
  } catch (const Error& error) {
    document_->job().warn(formatted("image {}: {}", quote(pathOf(video)), error.what()));
  }
  return entry->second;
}

}  // namespace myr::import::fbx
