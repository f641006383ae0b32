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

inline glm::dmat4 toMatrix(const MyrTransform& transform) {
  glm::dmat4 matrix(glm::dmat3(glm::make_mat3(&transform.linear[0][0])));
  matrix[3] = {glm::make_vec3(transform.translation), 1};
  return matrix;
}

inline MyrTransform toTransform(const glm::mat4x3& m) {
  return {.linear = {{m[0].x, m[0].y, m[0].z}, {m[1].x, m[1].y, m[1].z}, {m[2].x, m[2].y, m[2].z}},
          .translation = {m[3].x, m[3].y, m[3].z}};
}

}  // namespace myr::godot
