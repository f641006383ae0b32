// An impostor is baked from the cut and the mip levels that the GPU draws where the one replaces the other, so the two
// agree there, and the size of the source costs nothing.
#include "builder/impostor.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "builder/maps.h"
#include "builder/raster.h"
#include "builder/typical_frame.h"
#include "format/page.h"
#include "layout/impostors.h"

namespace myr::builder {
namespace {

/// A frame is drawn until this many texels have been covered in all, or this many times.
constexpr std::size_t kSteadyTexels = 4000;
constexpr std::size_t kMostTrials = 64;
/// From the first to the last of a plant's. To name one of so many takes an eighth of the range of a texel's roughness.
constexpr std::uint32_t kMostMaterials = 32;

/// The nearest byte to a roughness that also names a material.
float withMaterial(float roughness, std::uint32_t material, const format::Impostor& record) {
  if (record.material_count == 0) return 255.0F * roughness;
  const auto count = static_cast<float>(record.material_count);
  const auto own = static_cast<float>(material - record.material);
  return own + (count *
                std::clamp(std::round(((255.0F * roughness) - own) / count), 0.0F, std::floor((255.0F - own) / count)));
}

Patch cutWithin(const format::BuiltMesh& mesh, float error, std::size_t material_count, format::UvRows& uvs) {
  const format::Hierarchy& hierarchy = mesh.hierarchy;
  Patch cut;
  for (std::uint32_t group = 0; group < hierarchy.groupCount(); ++group) {
    if (hierarchy.leaf(group).error <= error) continue;
    const format::Page page(mesh.pages[group].words(hierarchy.groups[group].record.cluster_count), hierarchy, group,
                            material_count);
    for (std::uint32_t i = 0; i < page.clusterCount(); ++i) {
      const std::uint32_t refined = page.record(i).refined;
      if (refined != layout::kNoGroup && hierarchy.leaf(refined).error > error) continue;
      Cluster cluster = page.decode(i);
      uvs.detachFrom(cluster);
      cut.append(cluster);
    }
  }
  return cut;
}

/// The nearest point of the plant at one texel.
struct Fragment {
  Corners corners{};  ///< Null if there is none.
  glm::vec3 shares{0.0F};
  float height = std::numeric_limits<float>::lowest();  ///< In radii.
  float facing = 0.0F;                                  ///< Of its triangle, in texels.
  glm::mat2x3 slopes{0.0F};                             ///< Of its shares, to the next texel right and down.

  [[nodiscard]] std::uint32_t material() const { return corners[0]->material; }

  template <typename Of>
  [[nodiscard]] auto mix(const Of& of) const {
    return (shares.x * of(*corners[0])) + (shares.y * of(*corners[1])) + (shares.z * of(*corners[2]));
  }
};

/// What shows in a frame, or in all.
struct Tally {
  std::map<std::uint32_t, std::uint32_t> texels;  ///< By material.
  float metallic = 0.0F;                          ///< A sum.
};

class Baker {
 public:
  Baker(const Patch& cut, const format::UvRows& uvs, std::uint32_t attributes, std::span<const Material> materials,
        std::span<const std::vector<Image>> levels, const AtlasSize& size, BakedImpostor& result)
      : cut_(&cut),
        uvs_(&uvs),
        attributes_(attributes),
        materials_(materials),
        levels_(levels),
        size_(size),
        frame_side_(size.frameSide()),
        result_(&result) {}

  /// Frames share no texels, so threads may bake several at once.
  [[nodiscard]] Tally bakeFrame(std::uint32_t frame) const {
    const std::vector<Fragment> fragments = drawTypical(frame);
    const auto inAtlas = [&](std::uint32_t texel) {
      const glm::uvec2 at = (glm::uvec2(frame % size_.views, frame / size_.views) * frame_side_) +
                            glm::uvec2(texel % frame_side_, texel / frame_side_);
      return (at.y * size_.side) + at.x;
    };
    Tally tally;
    for (std::uint32_t texel = 0; texel < fragments.size(); ++texel) {
      if (fragments[texel].corners[0] == nullptr) continue;
      ++tally.texels[fragments[texel].material()];
      tally.metallic += shade(fragments[texel], inAtlas(texel));
    }
    for (std::uint32_t texel = 0; texel < fragments.size(); ++texel) {
      for (std::uint32_t i = 0; i < 9 && fragments[texel].corners[0] == nullptr; ++i) {
        const glm::uvec2 beside = glm::uvec2((texel % frame_side_) + (i % 3), (texel / frame_side_) + (i / 3)) - 1U;
        const std::uint32_t other = (beside.y * frame_side_) + beside.x;
        if (std::max(beside.x, beside.y) >= frame_side_ || fragments[other].corners[0] == nullptr) continue;
        result_->color.texels[inAtlas(texel)] = result_->color.texels[inAtlas(other)];
        result_->shape.texels[inAtlas(texel)] = result_->shape.texels[inAtlas(other)] * glm::u8vec4(1, 1, 0, 1);
      }
    }
    return tally;
  }

 private:
  /// A few texels are a noisy measure of coverage and of shading, so a frame is made from several drawings.
  [[nodiscard]] std::vector<Fragment> drawTypical(std::uint32_t frame) const {
    std::vector<std::vector<Fragment>> trials;
    std::vector<std::vector<FrameTexel>> looks;
    for (std::size_t covered = 0; covered < kSteadyTexels && trials.size() < kMostTrials;) {
      std::vector<FrameTexel>& texels = looks.emplace_back();
      for (const Fragment& fragment : trials.emplace_back(draw(frame, trials.size()))) {
        const bool is_covered = fragment.corners[0] != nullptr;
        texels.push_back(is_covered ? FrameTexel{true, baseColor(fragment), seenNormal(fragment)} : FrameTexel{});
        covered += is_covered ? 1 : 0;
      }
    }
    std::vector<Fragment> typical;
    for (const std::size_t trial : chooseTypicalTexels(looks)) typical.push_back(trials[trial][typical.size()]);
    return typical;
  }

  [[nodiscard]] std::vector<Fragment> draw(std::uint32_t frame, std::size_t trial) const {
    const glm::vec4 sphere = result_->record.sphere;
    const glm::vec3 direction =
        layout::frameDirection(glm::uvec2(frame % size_.views, frame / size_.views), size_.views);
    const glm::vec3 right = layout::frameRight(direction);
    const glm::mat3 axes = glm::mat3(right, glm::cross(right, direction), direction) / sphere.w;
    // Frames are sampled at different places within their texels. Otherwise a thin trunk, which runs through the centre
    // of all, would fall between the texels of all.
    const glm::vec2 offset = evenPoint((frame * kMostTrials) + trial);
    std::vector<glm::vec3> places;
    for (const Vertex& vertex : cut_->vertices) {
      const glm::vec3 unit = (glm::vec3(vertex.position) - glm::vec3(sphere)) * axes;
      places.emplace_back(((glm::vec2(unit) + 1.0F) * (static_cast<float>(frame_side_) / 2.0F)) - offset, unit.z);
    }

    std::vector<Fragment> fragments(std::size_t{frame_side_} * frame_side_);
    for (std::size_t i = 0; i < cut_->indices.size(); i += 3) {
      const auto index = std::span(cut_->indices).subspan(i, 3);
      const ScreenTriangle triangle{places[index[0]], places[index[1]], places[index[2]]};
      const glm::vec3 heights(places[index[0]].z, places[index[1]].z, places[index[2]].z);
      const Corners corners{&cut_->vertices[index[0]], &cut_->vertices[index[1]], &cut_->vertices[index[2]]};
      const float area = facing(triangle);
      if (area < 0.0F && !materials_[corners[0]->material].double_sided) continue;
      const glm::mat2x3 slopes = slopesOf(triangle);
      rasterize(triangle, static_cast<int>(frame_side_), [&](std::size_t texel, const glm::vec3& shares) {
        const Fragment fragment{corners, shares, glm::dot(heights, shares), area, slopes};
        const std::uint64_t key = (((i * size_.views * size_.views) + frame) * fragments.size()) + texel;
        if (fragment.height > fragments[texel].height && isThere(fragment, key)) fragments[texel] = fragment;
      });
    }
    return fragments;
  }

  /// White if there is no such map.
  [[nodiscard]] glm::vec4 sample(const Fragment& fragment, MapRole role) const {
    const Map& map = materials_[fragment.material()].maps[role];
    if (map.image == kNone) return glm::vec4(1.0F);
    const auto at = [&](const glm::vec3& shares) { return uvAt(map, *uvs_, fragment.corners, shares); };
    return sampleChain(levels_[map.image], map, placeOn(map, at(fragment.shares)),
                       glm::mat2(map.transform) * glm::mat2(at(fragment.slopes[0]), at(fragment.slopes[1])));
  }

  [[nodiscard]] glm::vec4 baseColor(const Fragment& fragment) const {
    const glm::vec4 color = materials_[fragment.material()].base_color * sample(fragment, kBaseColorMap);
    if ((attributes_ & layout::kAttributeColor) == 0) return color;
    return color * fragment.mix([](const Vertex& vertex) { return decodeTexel(vertex.color, ImageKind::kColor); });
  }

  [[nodiscard]] bool isThere(const Fragment& fragment, std::uint64_t key) const {
    const Material& material = materials_[fragment.material()];
    if (material.alpha_mode == AlphaMode::kOpaque) return true;
    const float alpha = baseColor(fragment).a;
    return material.alpha_mode == AlphaMode::kMask ? alpha >= material.alpha_cutoff : alpha > chanceOf(key);
  }

  [[nodiscard]] glm::vec3 seenNormal(const Fragment& fragment) const {
    glm::vec3 normal = fragment.mix([](const Vertex& vertex) { return format::dequantizeNormal(vertex.normal); });
    const Map& map = materials_[fragment.material()].maps[kNormalMap];
    if (map.image != kNone && (attributes_ & layout::kAttributeTangent) != 0) {
      const glm::vec4 tangent =
          fragment.mix([](const Vertex& vertex) { return format::dequantizeTangent(vertex.tangent, vertex.normal); });
      const glm::vec3 along = glm::vec3(tangent) * map.strength;
      normal = glm::mat3(along, glm::cross(normal, along) * glm::sign(tangent.w), normal) *
               ((2.0F * glm::vec3(sample(fragment, kNormalMap))) - 1.0F);
    }
    normal = glm::normalize(normal) * glm::sign(fragment.facing);
    return isFinite(normal) ? normal : glm::vec3(0.0F, 1.0F, 0.0F);
  }

  /// Fills in a texel of both atlases, and returns how metallic it is.
  [[nodiscard]] float shade(const Fragment& fragment, std::uint32_t texel) const {
    const Material& material = materials_[fragment.material()];
    const glm::vec4 finish = sample(fragment, kMetallicRoughnessMap);
    const float occlusion = glm::mix(1.0F, sample(fragment, kOcclusionMap).r, material.maps[kOcclusionMap].strength);
    result_->color.texels[texel] = encodeTexel({glm::vec3(baseColor(fragment)), occlusion}, ImageKind::kColor);
    const glm::vec4 shape(
        glm::vec2(format::quantizeNormal(seenNormal(fragment))) + layout::kImpostorNormalBias,
        std::max(layout::kImpostorHeightBias + ((layout::kImpostorHeightBias - 1.0F) * fragment.height), 1.0F),
        withMaterial(material.roughness * finish.g, fragment.material(), result_->record));
    result_->shape.texels[texel] = glm::round(glm::clamp(shape, 0.0F, 255.0F));
    return glm::clamp(material.metallic * finish.b, 0.0F, 1.0F);
  }

  const Patch* cut_;
  const format::UvRows* uvs_;
  std::uint32_t attributes_;
  std::span<const Material> materials_;
  std::span<const std::vector<Image>> levels_;
  AtlasSize size_;
  std::uint32_t frame_side_;
  BakedImpostor* result_;
};

}  // namespace

std::optional<BakedImpostor> bakeImpostor(const format::BuiltMesh& mesh, const glm::vec4& sphere,
                                          std::span<const Material> materials,
                                          std::span<const std::vector<Image>> levels, const AtlasSize& size) {
  const std::vector<glm::u8vec4> empty(std::size_t{size.side} * size.side, glm::u8vec4(0));
  BakedImpostor result{.record = {.sphere = sphere,
                                  .error = 2.0F * sphere.w / static_cast<float>(size.frameSide()),
                                  .views = size.views},
                       .color = {.size = glm::uvec2(size.side), .kind = ImageKind::kColor, .texels = empty},
                       .shape = {.size = glm::uvec2(size.side), .kind = ImageKind::kData, .texels = empty}};
  format::Impostor& record = result.record;
  format::UvRows uvs(mesh.hierarchy.attributes);
  const Patch cut = cutWithin(mesh, record.error, materials.size(), uvs);
  for (const Vertex& vertex : cut.vertices) {
    if (materials[vertex.material].unlit || materials[vertex.material].emissive != glm::vec3(0.0F)) return std::nullopt;
    record.sphere.w = std::max(record.sphere.w, glm::distance(glm::vec3(vertex.position), glm::vec3(sphere)));
  }

  if (cut.vertices.empty()) return std::nullopt;
  const auto [first, last] = std::ranges::minmax(cut.vertices, {}, &Vertex::material);
  record.material = first.material;
  if (const std::uint32_t count = last.material - record.material + 1; count <= kMostMaterials)
    record.material_count = count;

  const Baker baker(cut, uvs, mesh.hierarchy.attributes, materials, levels, size, result);
  std::vector<Tally> frames(std::size_t{size.views} * size.views);
  tbb::parallel_for(0U, size.views * size.views, [&](std::uint32_t frame) { frames[frame] = baker.bakeFrame(frame); });
  Tally all;
  float texels = 0.0F;
  for (const Tally& frame : frames) {
    all.metallic += frame.metallic;
    for (const auto [material, count] : frame.texels) {
      all.texels[material] += count;
      texels += static_cast<float>(count);
    }
  }
  if (all.texels.empty()) return std::nullopt;
  if (record.material_count == 0)
    record.material = std::ranges::max_element(all.texels, {}, [](const auto& each) { return each.second; })->first;
  record.metallic = std::min(all.metallic / texels, 1.0F);
  return result;
}

}  // namespace myr::builder
