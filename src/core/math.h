#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <span>

namespace myr {

template <std::unsigned_integral T>
constexpr T divideRoundingUp(T value, std::type_identity_t<T> divisor) {
  return (value + divisor - 1) / divisor;
}

/// An axis-aligned box; empty until something is added.
template <typename T>
struct BasicBox {
  using Point = glm::vec<3, T>;

  Point min{std::numeric_limits<T>::max()};
  Point max{std::numeric_limits<T>::lowest()};

  void add(const Point& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void add(const BasicBox& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Point size() const { return max - min; }
  [[nodiscard]] Point center() const { return (min + max) / T{2}; }
  [[nodiscard]] int longestAxis() const {
    const Point s = size();
    if (s.x >= s.y && s.x >= s.z) return 0;
    return s.y >= s.z ? 1 : 2;
  }
};

using Box = BasicBox<float>;

template <glm::length_t N, typename T>
bool isFinite(const glm::vec<N, T>& vector) {
  for (glm::length_t i = 0; i < N; ++i) {
    if (!std::isfinite(vector[i])) return false;
  }
  return true;
}

inline bool isFinite(const glm::dmat4& matrix) {
  return isFinite(matrix[0]) && isFinite(matrix[1]) && isFinite(matrix[2]) && isFinite(matrix[3]);
}

inline bool allFinite(std::span<const float> values) {
  for (const float value : values) {
    if (!std::isfinite(value)) return false;
  }
  return true;
}

/// An upper bound on how much `transform` lengthens any vector: Gershgorin's bound on the largest eigenvalue of
/// MᵀM. It is exact for scale followed by rotation, and stays safe under shear, which column lengths do not.
inline double maxScale(const glm::dmat3& transform) {
  const glm::dmat3 gram = glm::transpose(transform) * transform;
  const glm::dvec3 sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
  return std::sqrt(glm::max(sums.x, glm::max(sums.y, sums.z)));
}

}  // namespace myr
