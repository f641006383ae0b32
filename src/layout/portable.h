// The few words that let one header compile as both C++ and GLSL.
// Structs in this folder follow std430 rules: a vec3 is followed by a scalar, and sizes are multiples of 16.
#ifndef MYRIAD_LAYOUT_PORTABLE_H
#define MYRIAD_LAYOUT_PORTABLE_H

#ifdef __cplusplus

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cstdint>

namespace myr::layout {
using uint = std::uint32_t;
using Address = std::uint64_t;
using glm::cos, glm::cross, glm::dot, glm::exp2, glm::fma, glm::max, glm::min, glm::normalize, glm::sin, glm::sqrt,
    glm::unpackHalf2x16;
using glm::ivec3, glm::mat4, glm::uvec2, glm::uvec3, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
}  // namespace myr::layout

#define MYR_LAYOUT_BEGIN namespace myr::layout {
#define MYR_LAYOUT_END }
#define MYR_CONST constexpr
#define MYR_FUNCTION inline
#define MYR_PRECISE const

#else

#define Address uvec2
#define MYR_LAYOUT_BEGIN
#define MYR_LAYOUT_END
#define MYR_CONST const
#define MYR_FUNCTION
#define MYR_PRECISE precise

#endif
#endif
