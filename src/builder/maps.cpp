// Masks follow Castaño, "Computing Alpha Mipmaps" (2010). Coverage is counted where triangles lie on the image, and
// through the filter that the GPU uses.
#include "builder/maps.h"

#include <algorithm>
#include <array>

#include "builder/raster.h"

namespace myr::builder {
namespace {

constexpr double kMaskSamples = 16384.0;
/// Of a level's alpha, either way.
constexpr float kMostAlphaGain = 16.0F;
constexpr int kBisections = 12;
/// The most taps of the renderer's filter.
constexpr float kAnisotropy = 8.0F;
/// Texels; more than any image has along a side.
constexpr float kFarApart = 1.0e6F;

/// The four texels around a place, and their weights.
struct Taps {
  Taps(glm::uvec2 size, const glm::vec2& place) {
    const glm::vec2 at = (place * glm::vec2(size)) + 0.5F;
    const glm::vec2 share = glm::fract(at);
    const glm::uvec2 high = glm::uvec2(at) % size;
    const glm::uvec2 low = (high + size - 1U) % size;
    texels = glm::uvec4(low.y, low.y, high.y, high.y) * size.x + glm::uvec4(low.x, high.x, low.x, high.x);
    weights =
        glm::vec4(glm::vec2(1.0F - share.x, share.x) * (1.0F - share.y), glm::vec2(1.0F - share.x, share.x) * share.y);
  }

  glm::uvec4 texels{0};
  glm::vec4 weights{0.0F};
};

/// A point of a masked surface.
struct MaskSample {
  glm::vec2 place;
  float cutoff;  ///< For a byte of the image's alpha.
};

/// Spread evenly over the triangles that `image` masks; none if any material blends by it.
std::vector<MaskSample> sampleMasks(const Source& source, std::uint32_t image) {
  const std::vector<Material>& materials = source.scene.materials;
  const auto uses = [&](AlphaMode mode) {
    return [=](const Material& each) { return each.maps[kBaseColorMap].image == image && each.alpha_mode == mode; };
  };
  if (std::ranges::none_of(materials, uses(AlphaMode::kMask)) ||
      std::ranges::any_of(materials, uses(AlphaMode::kBlend))) {
    return {};
  }
  const auto forEachMasked = [&](const auto& visit) {
    for (const TriangleMesh& mesh : source.meshes) {
      for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        const Material& material = materials[mesh.materials[i]];
        if (!uses(AlphaMode::kMask)(material) || material.base_color.a <= 0.0F) continue;
        const auto at = [&](int corner) { return glm::dvec3(mesh.positions[mesh.triangles[i][corner]]); };
        visit(mesh, mesh.triangles[i], material, glm::length(glm::cross(at(1) - at(0), at(2) - at(0))));
      }
    }
  };
  double whole = 0.0;
  forEachMasked([&](const auto&, const auto&, const auto&, double area) { whole += area; });
  std::vector<MaskSample> samples;
  double passed = 0.0;
  forEachMasked([&](const TriangleMesh& mesh, const glm::uvec3& triangle, const Material& material, double area) {
    for (passed += area; static_cast<double>(samples.size()) < passed / whole * kMaskSamples;) {
      const Map& map = material.maps[kBaseColorMap];
      samples.push_back({placeOn(map, uvAt(map, mesh, triangle, evenShares(samples.size()))),
                         255.0F * material.alpha_cutoff / material.base_color.a});
    }
  });
  return samples;
}

/// How many samples of one level pass, for any factor on its alpha.
class MaskGauge {
 public:
  MaskGauge(const Image& level, std::span<const MaskSample> samples) {
    for (const auto& [place, cutoff] : samples) {
      const Taps taps(level.size, place);
      const auto alpha = [&](int i) { return level.texels[taps.texels[i]].a; };
      entries_.push_back({{alpha(0), alpha(1), alpha(2), alpha(3)}, taps.weights, cutoff});
    }
  }

  static glm::vec4 amplify(const glm::vec4& alphas, float gain) {
    return glm::ivec4(glm::min((alphas * gain) + 0.5F, 255.0F));
  }

  [[nodiscard]] std::ptrdiff_t passing(float gain) const {
    return std::ranges::count_if(
        entries_, [&](const Entry& each) { return glm::dot(amplify(each.alphas, gain), each.weights) >= each.cutoff; });
  }

  /// The least that passes `wanted`. So where it is all or nothing, the surface stays.
  [[nodiscard]] float gainFor(std::ptrdiff_t wanted) const {
    if (passing(1.0F) == wanted) return 1.0F;
    float low = 1.0F / kMostAlphaGain;
    float high = kMostAlphaGain;
    for (int i = 0; i < kBisections; ++i) {
      const float middle = std::sqrt(low * high);
      (passing(middle) < wanted ? low : high) = middle;
    }
    return high;
  }

 private:
  struct Entry {
    glm::vec4 alphas;
    glm::vec4 weights;
    float cutoff;
  };

  std::vector<Entry> entries_;
};

/// Recolours `coarse` from the finer level, by alpha: the colour of what is cut away must not bleed in.
void weighColors(const Image& fine, Image& coarse) {
  constexpr float kLeastWeight = 1.0F / 1024.0F;
  const glm::uvec2 block = fine.size / coarse.size;
  for (std::uint32_t i = 0; i < coarse.texels.size(); ++i) {
    if (coarse.texels[i].a == 255) continue;
    const glm::uvec2 first = glm::uvec2(i % coarse.size.x, i / coarse.size.x) * fine.size / coarse.size;
    glm::vec4 sum(0.0F);
    for (std::uint32_t j = 0; j < block.x * block.y; ++j) {
      const std::uint32_t index = ((first.y + (j / block.x)) * fine.size.x) + first.x + (j % block.x);
      const glm::vec4 texel = decodeTexel(fine.texels[index], ImageKind::kColor);
      sum += (texel.a + kLeastWeight) * glm::vec4(glm::vec3(texel), 1.0F);
    }
    coarse.texels[i] = {glm::u8vec3(encodeTexel(sum / sum.a, ImageKind::kColor)), coarse.texels[i].a};
  }
}

}  // namespace

glm::vec2 uvAt(const Map& map, const TriangleMesh& mesh, const glm::uvec3& triangle, const glm::vec3& shares) {
  const std::vector<glm::vec2>& uvs = mesh.uvSet(map.uv_set);
  return uvs.empty() ? glm::vec2(0.0F) : glm::mat3x2(uvs[triangle.x], uvs[triangle.y], uvs[triangle.z]) * shares;
}

glm::vec2 uvAt(const Map& map, const format::UvRows& rows, const Corners& corners, const glm::vec3& shares) {
  const auto at = [&](std::size_t i) { return format::dequantizeUv(rows.at(*corners[i], map.uv_set)); };
  return glm::mat3x2(at(0), at(1), at(2)) * shares;
}

glm::vec2 placeOn(const Map& map, const glm::vec2& uv) {
  glm::vec2 place = map.transform * glm::vec3(uv, 1.0F);
  if (!isFinite(place)) return glm::vec2(0.0F);
  for (int axis = 0; axis < 2; ++axis) {
    float& at = place[axis];
    const Wrap wrap = map.wrap[static_cast<std::size_t>(axis)];
    if (wrap == Wrap::kRepeat) at = glm::fract(at);
    if (wrap == Wrap::kMirror) at = 1.0F - std::abs(glm::mod(at, 2.0F) - 1.0F);
  }
  return glm::clamp(place, 0.0F, 1.0F);
}

glm::vec4 sampleImage(const Image& image, const glm::vec2& place) {
  const Taps taps(image.size, place);
  glm::vec4 sum(0.0F);
  for (int i = 0; i < 4; ++i) sum += taps.weights[i] * decodeTexel(image.texels[taps.texels[i]], image.kind);
  return sum;
}

// The twin of tapRowOf and sampleTexture in render/textures/textures.glsl. Both strides of a blade that is seen edge on
// are long, so only the axes of their ellipse tell how narrow a pixel is on its map.
glm::vec4 sampleChain(std::span<const Image> levels, const Map& map, glm::vec2 place, const glm::mat2& strides) {
  const glm::vec2 size = levels.front().size;
  const glm::vec2 dx = strides[0] * size;
  const glm::vec2 dy = strides[1] * size;
  const glm::vec2 extents = (dx * dx) + (dy * dy);
  const glm::vec2 skew((extents.x - extents.y) / 2.0F, (dx.x * dx.y) + (dy.x * dy.y));
  const float mean = (extents.x + extents.y) / 2.0F;
  const float spread = glm::length(skew);
  const float longer = mean + spread;  // both axes are squared
  if (!(longer < kFarApart * kFarApart)) return sampleImage(levels.back(), place);
  const float width = std::max({mean - spread, longer / (kAnisotropy * kAnisotropy), 1.0F});
  const float most_taps = std::clamp(std::round(std::sqrt(longer / width)), 1.0F, kAnisotropy);
  const glm::vec2 axis = skew.x > 0.0F ? glm::vec2(spread + skew.x, skew.y) : glm::vec2(skew.y, spread - skew.x);
  const glm::vec2 span = most_taps > 1.0F ? glm::normalize(axis) * std::sqrt(longer) / size : glm::vec2(0.0F);

  const auto sampleLevel = [&](std::size_t level) {
    const Image& image = levels[std::min(level, levels.size() - 1)];
    const float taps = std::clamp(std::round(std::ldexp(std::sqrt(longer), -static_cast<int>(level))), 1.0F, most_taps);
    const glm::vec2 inset = 0.5F / glm::vec2(image.size);
    glm::vec4 sum(0.0F);
    for (int i = 0; i < static_cast<int>(taps); ++i) {
      const glm::vec2 at = place + (span * (((static_cast<float>(i) + 0.5F) / taps) - 0.5F));
      sum += sampleImage(image, glm::mix(glm::clamp(at, inset, 1.0F - inset), glm::fract(at),
                                         glm::bvec2(map.wrap[0] == Wrap::kRepeat, map.wrap[1] == Wrap::kRepeat)));
    }
    return sum / taps;
  };
  const float level = std::log2(width) / 2.0F;
  const auto finer = static_cast<std::size_t>(level);
  return glm::mix(sampleLevel(finer), sampleLevel(finer + 1), glm::fract(level));
}

std::vector<Image> makeLevels(const Source& source, std::uint32_t image) {
  const SourceImage& from = source.images[image];
  std::vector<Image> levels =
      makeMipChain(from.make ? Image{from.image.size, from.image.kind, from.make()} : from.image);
  const std::vector<MaskSample> samples = sampleMasks(source, image);
  const std::ptrdiff_t wanted = MaskGauge(levels.front(), samples).passing(1.0F);
  if (wanted == 0) return levels;
  for (std::size_t i = 1; i < levels.size(); ++i) weighColors(levels[i - 1], levels[i]);
  for (Image& level : std::span(levels).subspan(1)) {
    const float gain = MaskGauge(level, samples).gainFor(wanted);
    for (glm::u8vec4& texel : level.texels) {
      texel.a = static_cast<std::uint8_t>(MaskGauge::amplify(glm::vec4(texel.a), gain).x);
    }
  }
  return levels;
}

}  // namespace myr::builder
