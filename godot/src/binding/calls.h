// Myriad's C API, with exceptions for its errors and glm for its transforms.
#pragma once

#include <myriad/common.h>

#include <glm/glm.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

namespace myr::godot {

template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments) {
  MyrError error;
  if (function(arguments..., &error) != MYR_SUCCESS) throw std::runtime_error(error.message);
}

/// For a function whose last argument before the error is its result.
template <typename Result, typename Function, typename... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  if constexpr (requires { result.struct_size; }) result.struct_size = sizeof result;
  call(function, arguments..., &result);
  return result;
}

/// Fills one of the API's arrays from the first components of a vector.
template <typename Number, std::size_t Count>
void fill(Number (&field)[Count], const auto& vector) {  // NOLINT(modernize-avoid-c-arrays)
  for (std::size_t i = 0; i < Count; ++i) field[i] = static_cast<Number>(vector[static_cast<glm::length_t>(i)]);
}

/// Three rows of a transform, as both MyrAffine and a MultiMesh have them.
using Rows = glm::mat3x4;

inline glm::dmat4 toMatrix(const Rows& rows) { return glm::transpose(glm::dmat4(rows)); }
inline Rows toRows(const glm::dmat4& matrix) { return Rows(glm::transpose(matrix)); }

inline glm::dmat4 toMatrix(const MyrTransform& transform) {
  glm::dmat4 matrix(glm::dmat3(glm::make_mat3(&transform.linear[0][0])));
  matrix[3] = {glm::make_vec3(transform.translation), 1};
  return matrix;
}

inline MyrTransform toTransform(const glm::dmat4& matrix) {
  MyrTransform transform{};
  for (glm::length_t i = 0; i < 3; ++i) fill(transform.linear[i], matrix[i]);
  fill(transform.translation, matrix[3]);
  return transform;
}

/// The most that a transform lengthens any of its axes.
inline double largestScale(const glm::dmat4& matrix) {
  return glm::max(glm::length(matrix[0]), glm::max(glm::length(matrix[1]), glm::length(matrix[2])));
}

}  // namespace myr::godot
