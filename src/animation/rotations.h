// Arithmetic on the quaternions of four joints at once.
#pragma once

#include <array>

#include "core/lanes.h"

namespace myr::animation {

/// Four quaternions: their x, y, z and w.
using Rotations = std::array<Lanes, 4>;

/// Each component lies `stride` floats after the last.
inline Rotations loadRotations(const float* from, std::size_t stride = kLanes) {
  return {loadLanes(from), loadLanes(from + stride), loadLanes(from + (2 * stride)), loadLanes(from + (3 * stride))};
}
inline void storeRotations(float* to, const Rotations& q) {
  storeLanes(to, q[0]);
  storeLanes(to + kLanes, q[1]);
  storeLanes(to + (std::size_t{2} * kLanes), q[2]);
  storeLanes(to + (std::size_t{3} * kLanes), q[3]);
}

inline Lanes dot(const Rotations& a, const Rotations& b) {
  return ((a[0] * b[0]) + (a[1] * b[1])) + ((a[2] * b[2]) + (a[3] * b[3]));
}

/// Zero stays zero, which turns nothing.
inline Rotations normalized(const Rotations& q) {
  const Lanes scale =
      1.0F / eachLane(dot(q, q) + std::numeric_limits<float>::min(), [](float x) { return std::sqrt(x); });
  return {q[0] * scale, q[1] * scale, q[2] * scale, q[3] * scale};
}

inline Rotations inverse(const Rotations& q) { return {-q[0], -q[1], -q[2], q[3]}; }

/// `b`, and then `a`.
inline Rotations product(const Rotations& a, const Rotations& b) {
  return {(a[3] * b[0]) + (a[0] * b[3]) + (a[1] * b[2]) - (a[2] * b[1]),
          (a[3] * b[1]) + (a[1] * b[3]) + (a[2] * b[0]) - (a[0] * b[2]),
          (a[3] * b[2]) + (a[2] * b[3]) + (a[0] * b[1]) - (a[1] * b[0]),
          (a[3] * b[3]) - (a[0] * b[0]) - (a[1] * b[1]) - (a[2] * b[2])};
}

/// Spherical interpolation the short way round, within 0.001 radians, and exact at the ends and the middle.
///
/// A straight blend of the two stays on the arc, but hurries through its middle. With u = 2t - 1, and h half the angle
/// between the quaternions, it keeps an even pace if u is replaced by tan(uh) / tan(h). The polynomial is a minimax fit
/// to that.
inline Rotations slerp(const Rotations& from, const Rotations& to, const Lanes& t) {
  const Lanes cosine = dot(from, to);
  const Lanes side = eachLane(cosine, [](float x) { return std::copysign(1.0F, x); });
  const Lanes gap = 1.0F - (cosine * side);
  const Lanes u = (2.0F * t) - 1.0F;
  const Lanes lag = gap * (0.148145F + (gap * (0.063923F + (0.064470F * u * u))));
  const Lanes even = u * (1.0F - ((1.0F - (u * u)) * lag));
  const Lanes a = 1.0F - even;
  const Lanes b = (1.0F + even) * side;
  return normalized({(from[0] * a) + (to[0] * b), (from[1] * a) + (to[1] * b), (from[2] * a) + (to[2] * b),
                     (from[3] * a) + (to[3] * b)});
}

}  // namespace myr::animation
