// How much of a picture some triangles fill, from all around a plant and from above. Overlaps count once.
#pragma once

#include <array>

#include "builder/maps.h"

namespace myr::builder {

class CoverageGauge {
 public:
  static constexpr std::size_t kViews = 12;
  /// In square grid steps.
  using Areas = std::array<float, kViews>;

  /// `source` and the mesh's `uvs` must outlive this.
  CoverageGauge(const Source& source, const format::UvRows& uvs, const glm::vec3& up);

  /// The share of a triangle that its alpha leaves.
  [[nodiscard]] float opacity(const Corners& corners) const;
  /// Each view takes `side` by `side` samples.
  [[nodiscard]] Areas measure(const Patch& patch, int side) const;

 private:
  [[nodiscard]] bool isCutOut(const Corners& corners) const;
  [[nodiscard]] bool isThere(const Corners& corners, const glm::vec3& shares) const;
  [[nodiscard]] float measureView(const Patch& patch, const glm::mat2x3& axes, int side) const;

  const Source* source_;
  const format::UvRows* uvs_;
  std::array<glm::mat2x3, kViews> axes_{};  ///< Right and down.
};

}  // namespace myr::builder
