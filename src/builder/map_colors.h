// The colours that maps give a mesh, from afar. Parts that share an atlas have one material, and differ only in these.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "builder/maps.h"

namespace myr::builder {

/// The levels of a colour image's mip chain that MapColors reads.
using Thumbnail = std::vector<Image>;
Thumbnail thumbnailOf(std::span<const Image> levels);

class MapColors {
 public:
  /// There is a thumbnail for each of the source's images. All must outlive this.
  MapColors(std::span<const Material> materials, std::span<const Thumbnail> thumbnails, const format::UvRows& uvs)
      : materials_(materials), thumbnails_(thumbnails), uvs_(&uvs) {}

  /// The colours across one triangle.
  class Face {
   public:
    /// At the given shares of its corners: about from 0 to 1, in steps that look even. Zero if it has no such map.
    [[nodiscard]] glm::vec3 at(const glm::vec3& shares) const;
    /// That of its base colour's map, or 1.
    [[nodiscard]] float alphaAt(const glm::vec3& shares) const;

   private:
    friend MapColors;

    struct Layer {
      const Map* map = nullptr;
      const Image* level = nullptr;
      glm::mat3x2 uvs{0.0F};
      glm::vec3 factor{0.0F};
    };
    std::array<Layer, 2> layers_{};  ///< Its base colour, and its glow.
  };

  /// Filtered for a pixel that is `blur` grid steps wide.
  [[nodiscard]] Face on(const Corners& corners, float blur) const;

 private:
  std::span<const Material> materials_;
  std::span<const Thumbnail> thumbnails_;
  const format::UvRows* uvs_;
};

}  // namespace myr::builder
