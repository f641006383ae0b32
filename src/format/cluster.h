#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include <cstdint>
#include <vector>

#include "core/math.h"
#include "format/deformation.h"
#include "layout/geometry.h"

namespace myr::format {

/// A vertex, already quantised: the codec loses nothing. It has no padding, so equal vertices have equal bytes.
struct Vertex {
  glm::ivec3 position{0};
  glm::ivec2 uv{0};         ///< As quantizeUv gives it.
  glm::ivec2 second_uv{0};  ///< In a patch or a welder with more than two sets, a row of its UvRows.
  glm::u8vec4 color{0};
  glm::i8vec2 normal{0};
  glm::i8vec2 tangent{0};
  std::uint32_t material = 0;  ///< The three corners of a triangle have the same.
  /// Not stored. Whoever welds vertices numbers their deformations here, to keep those that differ apart.
  std::uint32_t deformation = 0;

  bool operator==(const Vertex&) const = default;
};
static_assert(sizeof(Vertex) == 44);

/// A cluster before it is packed, or after it is unpacked.
struct Cluster {
  std::vector<Vertex> vertices;
  std::vector<glm::u8vec3> triangles;
  std::uint32_t refined = layout::kNoGroup;
  std::uint32_t level = 0;
  std::vector<Deformation> deformations;          ///< One a vertex, if its mesh has layout::kAttributeDeformation.
  std::vector<std::vector<glm::ivec2>> more_uvs;  ///< For each set from the third on, one a vertex.
};

/// The nearest of the directions that a vertex can hold; within 0.7 degrees.
glm::i8vec2 quantizeNormal(const glm::vec3& normal);

inline glm::vec3 dequantizeNormal(glm::i8vec2 normal) {
  return glm::normalize(layout::unfoldNormal(glm::vec2(normal)));
}

/// `normal` is the vertex's own, already quantised.
glm::i8vec2 quantizeTangent(const glm::vec4& tangent, glm::i8vec2 normal);

inline glm::vec4 dequantizeTangent(glm::i8vec2 tangent, glm::i8vec2 normal) {
  return {layout::unfoldTangent(glm::vec2(normal), tangent.x), tangent.y == 0 ? 1.0F : -1.0F};
}

}  // namespace myr::format
