#pragma once

#include <limits>

#include "binding/calls.h"
#include "binding/variant.h"

namespace myr::godot {

/// A box that grows. It starts empty.
class Bounds {
 public:
  void add(const glm::dvec3& point) {
    low_ = glm::min(low_, point);
    high_ = glm::max(high_, point);
  }

  void add(const glm::dvec3& low, const glm::dvec3& high, const glm::dmat4& transform) {
    const glm::dvec3 center = transform * glm::dvec4((low + high) / 2.0, 1);
    const glm::dmat3 lengths(glm::abs(transform[0]), glm::abs(transform[1]), glm::abs(transform[2]));
    const glm::dvec3 reach = lengths * (high - low) / 2.0;
    add(center - reach);
    add(center + reach);
  }

  /// For the structs of the API that have `bounds_min` and `bounds_max`.
  void add(const auto& info, const glm::dmat4& transform) {
    add(glm::make_vec3(info.bounds_min), glm::make_vec3(info.bounds_max), transform);
  }

  [[nodiscard]] Box box() const { return low_.x <= high_.x ? Box{low_, high_ - low_} : Box{}; }

 private:
  glm::dvec3 low_{std::numeric_limits<double>::infinity()};
  glm::dvec3 high_ = -low_;
};

}  // namespace myr::godot
