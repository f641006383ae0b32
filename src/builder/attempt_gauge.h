// Gives an attempt its error.
#pragma once

#include <span>

#include "builder/attempt.h"
#include "builder/lost_normals.h"
#include "builder/slide.h"

namespace myr::builder {

/// What a measured distance is multiplied by. On a few large triangles, much of the surface lies near the furthest
/// sample, and some of it beyond.
inline float marginOf(const GroupInput& group) { return group.border.empty() ? 1.05F : 1.0F; }

/// Threads may share one.
class AttemptGauge {
 public:
  /// Errors are measured against `surface`. That is the source, or else a level that is within `surface_error` of it.
  /// `snap_error` is what rounding to the grid cost. `mesh` must outlive this.
  AttemptGauge(std::span<const Cluster> surface, float surface_error, float snap_error, const MeshTraits& mesh);
  AttemptGauge(AttemptGauge&&) = delete;

  [[nodiscard]] const Surface& surface() const { return surface_; }
  [[nodiscard]] const SlideGauge& slide() const { return slide_; }
  [[nodiscard]] const NormalGauge& normals() const { return normals_; }
  [[nodiscard]] float snapError() const { return snap_error_; }
  /// Of the surface.
  [[nodiscard]] double area() const { return area_; }

  /// Splits it into clusters, and measures the way from the source.
  [[nodiscard]] Attempt measure(const Simplified& simplified, const GroupInput& group) const;
  /// Measures the way back to the source, the slide of textures, and layers that are lost. Returns the error.
  float settle(Attempt& attempt, const GroupInput& group) const;
  /// Raises the error of a finished attempt at `group` to cover its thin parts.
  void measureThinParts(Attempt& attempt, const GroupInput& group) const;

 private:
  const MeshTraits* mesh_;
  Surface surface_;
  SlideGauge slide_;
  NormalGauge normals_;
  float surface_error_;
  float snap_error_;
  double area_ = 0.0;
};

}  // namespace myr::builder
