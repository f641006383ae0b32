// Tells which meshes may get proxies, and when a level costs so much for its pixels that they must take over.
#pragma once

#include <optional>
#include <vector>

#include "builder/simplify.h"

namespace myr::builder::proxy {

/// The least error of a proxy, as a share of the diagonal of its model. Its cost grows with the square of the inverse.
constexpr float kFinestProxy = 1.0F / 64.0F;

/// How a mesh stands in its model.
struct Setting {
  /// An estimate of how many meshes lie behind each of its pixels, itself included. They share the cost of that pixel.
  float crowding = 1.0F;
  double model_diagonal = 0.0;  ///< In the mesh's own units.
  bool is_repeated = false;     ///< Several nodes show it.
};

/// For each mesh, as its first node places it.
std::vector<Setting> findSettings(const Source& source);

class Budget {
 public:
  /// Returns nothing for a mesh that is better off with its own levels. `fine` is a fine level of it, `outlines` are
  /// what that covers, and `step` is that of its grid.
  static std::optional<Budget> of(const Patch& fine, const CoverageGauge::Areas& outlines, const MeshTraits& mesh,
                                  const Setting& setting, double step);

  /// The error from which on so many triangles are too many, in grid steps.
  [[nodiscard]] float errorFor(std::size_t triangles) const;
  /// The error from which on they are far too many, so that it is worth more time to replace them.
  [[nodiscard]] float urgentErrorFor(std::size_t triangles) const;
  /// The triangles that a proxy with this error should keep to, even if it looks less like its source for that.
  [[nodiscard]] std::size_t mostInProxy(float error) const;
  [[nodiscard]] float crowding() const { return crowding_; }
  /// Whether a root of so many triangles is worth replacing.
  [[nodiscard]] bool isTooLargeARoot(std::size_t triangles) const;

 private:
  Budget() = default;

  float coverage_ = 0.0F;  ///< From a side, on average.
  float least_error_ = 0.0F;
  float crowding_ = 1.0F;
  /// Only of a mesh that seems plain: the largest error at which proxies may still take over.
  std::optional<float> last_chance_;
};

}  // namespace myr::builder::proxy
