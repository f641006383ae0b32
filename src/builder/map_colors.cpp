#include "builder/map_colors.h"

#include <algorithm>

namespace myr::builder {
namespace {

/// Texels. Any finer detail of an atlas is too small to be a part of its own.
constexpr std::uint32_t kThumbnailSide = 256;

}  // namespace

Thumbnail thumbnailOf(std::span<const Image> levels) {
  if (levels.front().kind != ImageKind::kColor) return {};
  const auto fits = [](const Image& level) { return std::max(level.size.x, level.size.y) <= kThumbnailSide; };
  return {std::ranges::find_if(levels, fits), levels.end()};
}

glm::vec3 MapColors::Face::at(const glm::vec3& shares) const {
  glm::vec3 light(0.0F);
  for (const Layer& layer : layers_) {
    if (layer.level != nullptr)
      light += layer.factor * glm::vec3(sampleImage(*layer.level, placeOn(*layer.map, layer.uvs * shares)));
  }
  return glm::sqrt(glm::clamp(light, 0.0F, 1.0F));
}

float MapColors::Face::alphaAt(const glm::vec3& shares) const {
  const Layer& base = layers_.front();
  return base.level == nullptr ? 1.0F : sampleImage(*base.level, placeOn(*base.map, base.uvs * shares)).a;
}

MapColors::Face MapColors::on(const Corners& corners, float blur) const {
  const auto layerOf = [&](const Map& map, const glm::vec3& factor) {
    if (map.image == kNone || thumbnails_[map.image].empty()) return Face::Layer{};
    const Thumbnail& levels = thumbnails_[map.image];
    const auto at = [&](std::size_t i) { return format::dequantizeUv(uvs_->at(*corners[i], map.uv_set)); };
    const glm::mat3x2 uvs(at(0), at(1), at(2));
    const float texels =
        std::abs(glm::determinant(glm::mat2(map.transform) * glm::mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]))) *
        static_cast<float>(levels.front().texels.size());
    const float area = 2.0F * areaOf({corners[0]->position, corners[1]->position, corners[2]->position});
    const int level = std::ilogb(std::fmax(texels * blur * blur / area, 1.0F)) / 2;
    return Face::Layer{&map, &levels[std::min(static_cast<std::size_t>(level), levels.size() - 1)], uvs, factor};
  };
  const Material& material = materials_[corners[0]->material];
  Face face;
  face.layers_ = {layerOf(material.maps[kBaseColorMap], material.base_color),
                  layerOf(material.maps[kEmissiveMap], material.emissive)};
  return face;
}

}  // namespace myr::builder
