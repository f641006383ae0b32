#pragma once

#include "core/lanes.h"

namespace myr::builder::proxy {

/// What a ray shows, under any light. Looks add up to those of pixels, and all of their terms are scaled so that a like
/// difference in any shows about as much. Nothing at all is zero.
struct Look {
  Lanes color{};  ///< From a middle grey, and then how much it covers. These are all that a map changes.
  Lanes shape{};  ///< Its normal, and then a number for its material, which a host may change.

  Look& operator+=(const Look& other) {
    color += other.color;
    shape += other.shape;
    return *this;
  }
  [[nodiscard]] Look operator*(float factor) const { return {color * factor, shape * factor}; }
  [[nodiscard]] Look operator-(const Look& other) const { return {color - other.color, shape - other.shape}; }
  [[nodiscard]] float coverage() const { return color[3]; }
  /// As the back of a two-sided face shows it.
  [[nodiscard]] Look turned() const { return {color, shape * Lanes{-1.0F, -1.0F, -1.0F, 1.0F}}; }
};

inline float dot(const Look& a, const Look& b) {
  const Lanes terms = (a.color * b.color) + (a.shape * b.shape);
  return (terms[0] + terms[1]) + (terms[2] + terms[3]);
}

}  // namespace myr::builder::proxy
