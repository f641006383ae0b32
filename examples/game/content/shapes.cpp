#include "game/content/shapes.h"

#include "game/common/call.h"

namespace game {

void Shapes::addQuad(const Quad& corners, uint32_t material) {
  for (const uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) indices.push_back(countOf(positions) + corner);
  positions.insert(positions.end(), corners.begin(), corners.end());
  normals.resize(positions.size(), glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1])));
  materials.resize(indices.size() / 3, material);
}

void Shapes::addBeam(const glm::vec3& from, const glm::vec3& to, glm::vec2 half_size, uint32_t material) {
  const glm::mat4 axes = pointing(from, to - from);
  const glm::vec3 x = half_size.x * axes[0];
  const glm::vec3 y = half_size.y * axes[1];
  const Quad rim{x + y, y - x, -x - y, x - y};
  for (std::size_t side = 0; side < rim.size(); ++side) {
    const glm::vec3& next = rim.at((side + 1) % rim.size());
    addQuad({from + rim.at(side), from + next, to + next, to + rim.at(side)}, material);
  }
  addQuad({to + rim[0], to + rim[1], to + rim[2], to + rim[3]}, material);
  addQuad({from + rim[3], from + rim[2], from + rim[1], from + rim[0]}, material);
}

void Shapes::addGrid(glm::uvec2 cells, uint32_t material) {
  const uint32_t row = cells.x + 1;
  for (uint32_t cell = 0; cell < cells.x * cells.y; ++cell) {
    for (const uint32_t corner : {0U, row, 1U, 1U, row, row + 1}) indices.push_back(cell + (cell / cells.x) + corner);
  }
  materials.resize(indices.size() / 3, material);
}

void Shapes::endPiece() {
  joints.resize(positions.size(), static_cast<uint16_t>(joints.empty() ? 0 : joints.back() + 1));
  weights.resize(positions.size(), 1.0F);
}

MyrTriangleMesh Shapes::describe() const {
  return {.struct_size = sizeof(MyrTriangleMesh),
          .vertex_count = countOf(positions),
          .triangle_count = countOf(materials),
          .name = name,
          .positions = glm::value_ptr(positions.front()),
          .normals = normals.empty() ? nullptr : glm::value_ptr(normals.front()),
          .colors = colors.empty() ? nullptr : glm::value_ptr(colors.front()),
          .indices = indices.data(),
          .materials = materials.data(),
          .influences = joints.empty() ? 0U : 1U,
          .joints = joints.data(),
          .weights = weights.data()};
}

}  // namespace game
