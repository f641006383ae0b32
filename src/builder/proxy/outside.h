// Pictures of a subject from all around: what its proxy is compared with.
#pragma once

#include <span>
#include <vector>

#include "builder/proxy/ray_grid.h"
#include "builder/proxy/subject.h"

namespace myr::builder::proxy {

/// Where a ray meets the subject.
struct Hit {
  Look look;  ///< As the ray shows it.
  Spot spot;
  float depth = 0.0F;
  /// Any surface that is further is seen through a hole. Near the outline of the subject, this is infinite.
  float deepest = 0.0F;
  float slant = 0.0F;  ///< The cosine between the ray and the surface's normal; above zero on a back.
  std::uint32_t triangle = 0;
  std::uint32_t chart = 0;
  glm::vec3 shares{0.0F};
};

class Outside {
 public:
  /// For pixels from `pixel` grid steps wide to twice that. `subject` must outlive this.
  Outside(const Subject& subject, float pixel);

  [[nodiscard]] const Subject& subject() const { return *subject_; }
  [[nodiscard]] const RayGrid& rays() const { return rays_; }
  [[nodiscard]] float pixel() const { return pixel_; }
  /// The width that maps are filtered for.
  [[nodiscard]] float blur() const { return 1.5F * pixel_; }
  /// A solid subject has the first on each ray, and any other has all.
  [[nodiscard]] std::span<const Hit> hits() const { return hits_; }
  /// That of a ray which is nearest to `depth`, or null.
  [[nodiscard]] const Hit* hitNear(Spot spot, float depth) const {
    const Hit* best = nullptr;
    for (std::uint32_t i = first_hits_[spot.ray]; i < first_hits_[spot.ray + 1]; ++i) {
      if (best == nullptr || std::abs(hits_[i].depth - depth) < std::abs(best->depth - depth)) best = &hits_[i];
    }
    return best;
  }
  /// Points of the subject, a fraction of a pixel apart, wherever more than one side shows it.
  [[nodiscard]] std::span<const glm::vec3> landmarks() const { return landmarks_; }

 private:
  /// Of one side.
  struct Picture {
    std::vector<Hit> hits;
    std::vector<std::uint32_t> vertices;  ///< That lie before all hits, on parts too fine for the rays.
  };

  [[nodiscard]] Picture draw(std::uint32_t side, std::span<const glm::vec3> normals) const;
  void shade(Hit& hit, const glm::vec3& normal) const;
  void findLandmarks(std::span<const Picture> pictures);

  const Subject* subject_;
  float pixel_;
  RayGrid rays_;
  std::vector<Hit> hits_;
  std::vector<std::uint32_t> first_hits_;  ///< For each ray, and one more.
  std::vector<glm::vec3> landmarks_;
};

}  // namespace myr::builder::proxy
