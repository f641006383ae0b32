#pragma once

#include <myriad/rays.h>

#include "scene/scene.h"

namespace myr::godot {

/// Rays that the next frame will cast.
class Query {
 public:
  /// `desc` has bytes of the points that they go `from` and `to`; their `world` and `layers`; a model to `ignore`, or
  /// 0; and whether they are `precise`.
  Query(Scene& scene, const Variant& desc);

  /// Nil until they are ready, and then an array with nil for each miss. A hit is as Scene describes an instance, with
  /// the `position`, `normal` and `material` of MyrHit.
  Variant takeHits();

 private:
  Scene& scene_;
  std::shared_ptr<const Observer> observer_;
  std::size_t ray_count_;
  Owned<MyrQueryId, myrCancelQuery> query_;
};

}  // namespace myr::godot
