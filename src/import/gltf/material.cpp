#include "import/gltf/material.h"

#include <algorithm>

#include "core/error.h"
#include "import/gltf/uri.h"
#include "import/image_library.h"

namespace myr::import::gltf {
namespace {

constexpr std::uint64_t kNearest = 9728;
constexpr std::uint64_t kClampToEdge = 33071;
constexpr std::uint64_t kMirroredRepeat = 33648;

/// What a surface that is not metal reflects, head on.
constexpr float kDielectricSpecular = 0.04F;

Wrap readWrap(const Json& mode) {
  if (mode.count(0) == kClampToEdge) return Wrap::kClamp;
  return mode.count(0) == kMirroredRepeat ? Wrap::kMirror : Wrap::kRepeat;
}

glm::mat3x2 readUvTransform(const Json& json) {
  const float angle = json["rotation"].factor(0.0F);
  const glm::vec2 scale = json["scale"].vector(glm::vec2(1.0F));
  return {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)), scale.y * glm::vec2(std::sin(angle), std::cos(angle)),
          json["offset"].vector(glm::vec2(0.0F))};
}

float brightest(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }

std::uint8_t scaled(std::uint8_t byte, float factor) {
  return static_cast<std::uint8_t>(std::lround(static_cast<float>(byte) * std::clamp(factor, 0.0F, 1.0F)));
}

class MaterialReader {
 public:
  MaterialReader(ImportJob& job, Document& document)
      : job_(&job),
        document_(&document),
        library_(job),
        textures_(document.root()["textures"].items()),
        samplers_(document.root()["samplers"].items()),
        images_(document.root()["images"].items()) {}

  /// Of the latest that was read.
  [[nodiscard]] const MoreTexcoords& texcoords() const { return texcoords_; }

  Material read(const Json& json) {
    texcoords_ = {};
    const Json extensions = json["extensions"];
    Material material{
        .name = json["name"].text(),
        .emissive = json["emissiveFactor"].vector(glm::vec3(0.0F)) *
                    extensions["KHR_materials_emissive_strength"]["emissiveStrength"].factor(1.0F),
        .alpha_cutoff = json["alphaCutoff"].factor(0.5F),
        .double_sided = json["doubleSided"].flag(),
        .unlit = static_cast<bool>(extensions["KHR_materials_unlit"]),
    };
    if (json["alphaMode"].text() == "MASK") material.alpha_mode = AlphaMode::kMask;
    if (json["alphaMode"].text() == "BLEND") material.alpha_mode = AlphaMode::kBlend;
    material.maps[kNormalMap] = readScaledMap(json["normalTexture"], "scale");
    material.maps[kOcclusionMap] = readScaledMap(json["occlusionTexture"], "strength");
    material.maps[kEmissiveMap] = readMap(json["emissiveTexture"], ImageKind::kColor);
    // Without the map that it was meant for, this factor would make the whole surface glow.
    if (json["emissiveTexture"] && material.maps[kEmissiveMap].image == kNone) material.emissive = glm::vec3(0.0F);

    // A file that has both models has had one converted with more care than it would get here.
    const Json pbr = json["pbrMetallicRoughness"];
    if (const Json older = extensions["KHR_materials_pbrSpecularGlossiness"]; older && !pbr["baseColorTexture"]) {
      readSpecularGlossiness(older, material);
    } else {
      readMetallicRoughness(pbr, material);
    }
    if (!material.unlit) readLobes(extensions, material);
    return material;
  }

 private:
  /// A factor that is out of range is brought into it, as viewers do. A lobe with a factor of zero has no maps.
  void readLobes(const Json& extensions, Material& material) {
    const auto share = [](const Json& json, float fallback) { return std::clamp(json.factor(fallback), 0.0F, 1.0F); };
    const auto read = [&](MapRole role, const Json& json) { material.maps[role] = readMap(json, imageKindFor(role)); };
    Lobes& lobes = material.lobes;
    lobes.ior = std::max(extensions["KHR_materials_ior"]["ior"].factor(lobes.ior), 0.0F);

    const Json specular = extensions["KHR_materials_specular"];
    lobes.specular = share(specular["specularFactor"], 1.0F);
    lobes.specular_color = glm::max(specular["specularColorFactor"].vector(lobes.specular_color), 0.0F);
    if (lobes.specular > 0.0F) {
      read(kSpecularMap, specular["specularTexture"]);
      read(kSpecularColorMap, specular["specularColorTexture"]);
    }

    const Json coat = extensions["KHR_materials_clearcoat"];
    lobes.clearcoat = share(coat["clearcoatFactor"], 0.0F);
    if (lobes.clearcoat > 0.0F) {
      lobes.clearcoat_roughness = share(coat["clearcoatRoughnessFactor"], 0.0F);
      read(kClearcoatMap, coat["clearcoatTexture"]);
      read(kClearcoatRoughnessMap, coat["clearcoatRoughnessTexture"]);
      material.maps[kClearcoatNormalMap] = readScaledMap(coat["clearcoatNormalTexture"], "scale");
    }

    const Json sheen = extensions["KHR_materials_sheen"];
    lobes.sheen_color = glm::clamp(sheen["sheenColorFactor"].vector(lobes.sheen_color), 0.0F, 1.0F);
    if (lobes.sheen_color != glm::vec3(0.0F)) {
      lobes.sheen_roughness = share(sheen["sheenRoughnessFactor"], 0.0F);
      read(kSheenColorMap, sheen["sheenColorTexture"]);
      read(kSheenRoughnessMap, sheen["sheenRoughnessTexture"]);
    }

    const Json grain = extensions["KHR_materials_anisotropy"];
    lobes.anisotropy = share(grain["anisotropyStrength"], 0.0F);
    if (lobes.anisotropy > 0.0F) {
      lobes.anisotropy_rotation = grain["anisotropyRotation"].factor(0.0F);
      read(kAnisotropyMap, grain["anisotropyTexture"]);
    }

    const Json film = extensions["KHR_materials_iridescence"];
    lobes.iridescence = share(film["iridescenceFactor"], 0.0F);
    if (lobes.iridescence > 0.0F) {
      lobes.film_ior = std::max(film["iridescenceIor"].factor(lobes.film_ior), 1.0F);
      lobes.film_thickness = {std::max(film["iridescenceThicknessMinimum"].factor(lobes.film_thickness.x), 0.0F),
                              std::max(film["iridescenceThicknessMaximum"].factor(lobes.film_thickness.y), 0.0F)};
      read(kIridescenceMap, film["iridescenceTexture"]);
      read(kFilmThicknessMap, film["iridescenceThicknessTexture"]);
    }

    const Json glass = extensions["KHR_materials_transmission"];
    lobes.transmission = share(glass["transmissionFactor"], 0.0F);
    if (lobes.transmission == 0.0F) return;
    read(kTransmissionMap, glass["transmissionTexture"]);

    const Json volume = extensions["KHR_materials_volume"];
    lobes.thickness = std::max(volume["thicknessFactor"].factor(0.0F), 0.0F);
    if (lobes.thickness == 0.0F) return;
    read(kThicknessMap, volume["thicknessTexture"]);
    lobes.attenuation_color = glm::clamp(volume["attenuationColor"].vector(lobes.attenuation_color), 0.0F, 1.0F);
    lobes.attenuation_distance = std::max(volume["attenuationDistance"].factor(0.0F), 0.0F);
    lobes.dispersion = std::max(extensions["KHR_materials_dispersion"]["dispersion"].factor(0.0F), 0.0F);
  }

  void readMetallicRoughness(const Json& json, Material& material) {
    material.base_color = json["baseColorFactor"].vector(glm::vec4(1.0F));
    material.maps[kBaseColorMap] = readMap(json["baseColorTexture"], ImageKind::kColor);
    material.maps[kMetallicRoughnessMap] = readMap(json["metallicRoughnessTexture"], ImageKind::kData);
    const bool lost_map = json["metallicRoughnessTexture"] && material.maps[kMetallicRoughnessMap].image == kNone;
    material.metallic = lost_map ? 0.0F : json["metallicFactor"].factor(1.0F);
    material.roughness = json["roughnessFactor"].factor(1.0F);
  }

  /// A surface is metal as far as its specular colour outshines its diffuse one. Of a map, only glossiness is kept.
  void readSpecularGlossiness(const Json& json, Material& material) {
    const glm::vec4 diffuse = json["diffuseFactor"].vector(glm::vec4(1.0F));
    const float glossiness = json["glossinessFactor"].factor(1.0F);
    material.base_color = diffuse;
    material.roughness = 1.0F - glossiness;
    material.maps[kBaseColorMap] = readMap(json["diffuseTexture"], ImageKind::kColor);
    if (Map map = readMap(json["specularGlossinessTexture"], ImageKind::kData); map.image != kNone) {
      map.image = library_.combine(
          formatted("glossiness {}", glossiness), map.image, map.image,
          [=](glm::u8vec4 texel, glm::u8vec4) { return glm::u8vec4(0, 255 - scaled(texel.a, glossiness), 0, 255); });
      material.maps[kMetallicRoughnessMap] = map;
      material.roughness = 1.0F;
    } else if (const glm::vec3 specular = json["specularFactor"].vector(glm::vec3(1.0F));
               !json["diffuseTexture"] && brightest(specular) > kDielectricSpecular) {
      const float excess = brightest(specular) - kDielectricSpecular;
      material.metallic = excess / (excess + std::max(brightest(diffuse), 0.0F));
      material.base_color = {glm::min(glm::vec3(diffuse) + (material.metallic * specular), 1.0F), diffuse.a};
    }
  }

  Map readScaledMap(const Json& json, std::string_view key) {
    const float strength = json[key].factor(1.0F);
    Map map = strength == 0.0F ? Map{} : readMap(json, ImageKind::kData);
    if (map.image != kNone) map.strength = strength;
    return map;
  }

  Map readMap(const Json& json, ImageKind kind) {
    if (!json) return {};
    const Json& texture = textures_[json["index"].index(textures_.size())];
    const Json transform = json["extensions"]["KHR_texture_transform"];
    const std::uint32_t image = useImageOf(texture, kind);
    if (image == kNone) return {};
    const Json sampler = texture["sampler"] ? samplers_[texture["sampler"].index(samplers_.size())] : Json();
    return {.image = image,
            .transform = readUvTransform(transform),
            .uv_set = useTexcoord(transform["texCoord"].count(json["texCoord"].count(0))),
            .wrap = {readWrap(sampler["wrapS"]), readWrap(sampler["wrapT"])},
            .nearest = sampler["magFilter"].count(0) == kNearest};
  }

  /// The set of UVs that will hold TEXCOORD_`number`: the one of that number, if there is one and it is free.
  std::uint8_t useTexcoord(std::uint64_t number) {
    if (number < 2) return static_cast<std::uint8_t>(number);
    const auto placeOf = [&](std::uint64_t held) {
      return static_cast<std::size_t>(std::ranges::find(texcoords_, held) - texcoords_.begin());
    };
    std::size_t place = placeOf(number);
    if (place == texcoords_.size())
      place = number < kMaxUvSets && texcoords_[number - 2] == 0 ? number - 2 : placeOf(0);
    if (place == texcoords_.size()) fail(ErrorCode::kUnsupported, "its maps lie on over {} sets of UVs", kMaxUvSets);
    texcoords_[place] = number;
    return static_cast<std::uint8_t>(place + 2);
  }

  /// A texture may offer several. The first that can be read is taken.
  std::uint32_t useImageOf(const Json& texture, ImageKind kind) {
    const Json extensions = texture["extensions"];
    bool offers_any = false;
    for (const Json& source : {extensions["EXT_texture_webp"]["source"], extensions["KHR_texture_basisu"]["source"],
                               texture["source"], extensions["MSFT_texture_dds"]["source"]}) {
      if (!source) continue;
      offers_any = true;
      if (const std::uint32_t image = useImage(source.index(images_.size()), kind); image != kNone) return image;
    }
    if (!offers_any) job_->skip("maps with no PNG, JPEG, WebP, KTX2 or DDS image", 1);
    return kNone;
  }

  std::uint32_t useImage(std::uint32_t index, ImageKind kind) {
    const Json& json = images_[index];
    const std::string_view uri = json["uri"].textView();
    const std::string file(uri.starts_with("data:") ? "" : uri);
    const std::string name = json["name"].text(file);
    const std::string& label = file.empty() ? name : file;
    const std::string place = formatted("image {}", index) + (label.empty() ? "" : formatted(" \"{}\"", label));
    return library_.use(place, name, kind, [&] {
      if (json["uri"]) return readImageUri(*job_, uri);
      const ByteSpan bytes = document_->view(json["bufferView"]).bytes;
      job_->unpack(bytes.size(), 1);
      return Bytes(bytes.begin(), bytes.end());
    });
  }

  ImportJob* job_;
  Document* document_;
  ImageLibrary library_;
  std::vector<Json> textures_;
  std::vector<Json> samplers_;
  std::vector<Json> images_;
  MoreTexcoords texcoords_{};
};

}  // namespace

Materials readMaterials(ImportJob& job, Document& document) {
  MaterialReader reader(job, document);
  Materials all;
  for (const Json& json : document.root()["materials"].items()) {
    all.materials.push_back(within(formatted("material {}", all.materials.size()), [&] { return reader.read(json); }));
    all.texcoords.push_back(reader.texcoords());
  }
  return all;
}

}  // namespace myr::import::gltf
