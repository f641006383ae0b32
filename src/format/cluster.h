#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include <cstdint>
#include <optional>
#include <vector>

#include "core/math.h"
#include "format/deformation.h"
#include "layout/geometry.h"

namespace myr::format {

// Bits of Vertex::flags. The three corners of a triangle agree in those of kFaceFlags. Only the first two are stored.
constexpr std::uint8_t kOneSidedFace = 1;    ///< Whatever its material says: another face shows its back.
constexpr std::uint8_t kSkirtFace = 2;       ///< See layout::rangeIsSkirt.
constexpr std::uint8_t kReverseFace = 4;     ///< It lies back to back with another, whose points it does not share.
constexpr std::uint8_t kBorderVertex = 8;    ///< It is where the source has it, on an open border.
constexpr std::uint8_t kCoveredVertex = 16;  ///< Its surface mostly lies under another layer.
constexpr std::uint8_t kOverlayVertex = 32;  ///< Its surface mostly lies on another layer.
constexpr std::uint8_t kThinVertex = 64;     ///< Its part is thinner than the error.
constexpr std::uint8_t kFaceFlags = kOneSidedFace | kSkirtFace | kReverseFace;

/// A vertex, already quantised: the codec loses nothing. It has no padding, so equal vertices have equal bytes.
struct Vertex {
  glm::vec3 position{0.0F};  ///< Grid steps; mostly whole, and never -0.
  glm::ivec2 uv{0};          ///< As quantizeUv gives it.
  glm::ivec2 second_uv{0};   ///< In a patch or a welder with more than two sets, a row of its UvRows.
  glm::u8vec4 color{0};
  glm::i8vec2 normal{0};
  glm::i8vec2 tangent{0};
  std::uint32_t material = 0;  ///< The three corners of a triangle have the same.
  /// Not stored. Whoever welds vertices numbers their deformations here, to keep those that differ apart.
  std::uint32_t deformation = 0;
  glm::i8vec2 ranks{0};  ///< As layout/depth_bias.h has them.
  std::uint8_t flags = 0;
  std::uint8_t gap = 0;  ///< Not stored. 0, or the exponent of layerGap plus kGapBias.

  /// All that the corners of a triangle must agree in.
  [[nodiscard]] std::uint32_t face() const { return material | (flags & std::uint32_t{kFaceFlags}) << 16U; }
  void setFace(std::uint32_t face) {
    material = face & 0xFFFFU;
    flags = static_cast<std::uint8_t>((flags & ~std::uint32_t{kFaceFlags}) | face >> 16U);
  }

  static constexpr int kGapBias = 64;
  /// Grid steps to the nearest layer that looks different, at least; if it has one.
  [[nodiscard]] float layerGap() const { return std::ldexp(1.0F, gap - kGapBias); }

  bool operator==(const Vertex&) const = default;
};
static_assert(sizeof(Vertex) == 48);

/// A cluster before it is packed, or after it is unpacked.
struct Cluster {
  std::vector<Vertex> vertices;
  std::vector<glm::u8vec3> triangles;
  std::uint32_t refined = layout::kNoGroup;
  std::uint32_t level = 0;
  std::vector<Deformation> deformations;          ///< One a vertex, if its mesh has layout::kAttributeDeformation.
  std::vector<std::vector<glm::ivec2>> more_uvs;  ///< For each set from the third on, one a vertex.
  std::optional<layout::DepthBias> depth_bias;    ///< Without it, the ranks of its vertices are not stored.
  std::uint32_t lost_normals = 0;                 ///< As layout::lostNormalsStep.
};

inline bool isSkirt(const Vertex& vertex) { return (vertex.flags & kSkirtFace) != 0; }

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
