// Four floats at a time. Compilers do not vectorise clamps and choices reliably, so where there are vector types, these
// are they.
#pragma once

#include <cstring>

#include "core/math.h"

namespace myr {

constexpr unsigned kLanes = 4;

#ifdef __GNUC__
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));

inline Lanes whereLess(Lanes a, Lanes b, Lanes then, Lanes otherwise) { return a < b ? then : otherwise; }
inline void prefetch(const void* address) { __builtin_prefetch(address); }
#else
using Lanes = glm::vec4;

inline Lanes whereLess(Lanes a, Lanes b, Lanes then, Lanes otherwise) {
  return glm::mix(otherwise, then, glm::lessThan(a, b));
}
inline void prefetch(const void*) {}
#endif

inline Lanes spread(float value) { return Lanes{value, value, value, value}; }
inline Lanes lesser(Lanes a, Lanes b) { return whereLess(a, b, a, b); }
inline Lanes greater(Lanes a, Lanes b) { return whereLess(b, a, a, b); }

template <typename Function>
Lanes eachLane(const Lanes& lanes, const Function& function) {
  return Lanes{function(lanes[0]), function(lanes[1]), function(lanes[2]), function(lanes[3])};
}

inline Lanes loadLanes(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}
inline void storeLanes(float* to, const Lanes& lanes) { std::memcpy(to, &lanes, sizeof lanes); }

inline unsigned leastLane(Lanes values) {
  const unsigned low = values[1] < values[0] ? 1 : 0;
  const unsigned high = values[3] < values[2] ? 3 : 2;
  return values[high] < values[low] ? high : low;
}

/// Four vectors.
struct Lanes3 {
  Lanes x{};
  Lanes y{};
  Lanes z{};

  [[nodiscard]] glm::vec3 at(unsigned lane) const { return {x[lane], y[lane], z[lane]}; }
  void set(unsigned lane, const glm::vec3& vector) {
    x[lane] = vector.x;
    y[lane] = vector.y;
    z[lane] = vector.z;
  }
};

inline Lanes3 spread(const glm::vec3& vector) { return {spread(vector.x), spread(vector.y), spread(vector.z)}; }
inline Lanes3 gather(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d) {
  return {Lanes{a.x, b.x, c.x, d.x}, Lanes{a.y, b.y, c.y, d.y}, Lanes{a.z, b.z, c.z, d.z}};
}
inline Lanes3 operator-(const Lanes3& a, const Lanes3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Lanes3 operator*(const Lanes3& a, Lanes b) { return {a.x * b, a.y * b, a.z * b}; }
inline Lanes3 greater(const Lanes3& a, const Lanes3& b) {
  return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}
inline Lanes dot(const Lanes3& a, const Lanes3& b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
inline Lanes3 cross(const Lanes3& a, const Lanes3& b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

}  // namespace myr
