// A mesh that is put together from quads and beams, for Myriad's builder.
#pragma once

#include <myriad/contents.h>

#include <array>
#include <glm/gtc/type_precision.hpp>
#include <vector>

#include "game/common/space.h"

namespace game {

/// Counter-clockwise, seen from the front.
using Quad = std::array<glm::vec3, 4>;

struct Shapes {
  void addQuad(const Quad& corners, uint32_t material);
  /// `half_size` is across it, level and upright.
  void addBeam(const glm::vec3& from, const glm::vec3& to, glm::vec2 half_size, uint32_t material);
  /// Joins the vertices, which must be all that it has, in rows of `cells.x + 1`.
  void addGrid(glm::uvec2 cells, uint32_t material);
  /// The vertices since the last piece are one more. Myriad knows a piece by the joint that its vertices name.
  void endPiece();

  /// The result points into this.
  [[nodiscard]] MyrTriangleMesh describe() const;

  const char* name;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;   ///< May be empty.
  std::vector<glm::u8vec4> colors;  ///< May be empty.
  std::vector<uint32_t> indices;
  std::vector<uint32_t> materials;
  std::vector<uint16_t> joints;
  std::vector<float> weights;
};

}  // namespace game
