#include "assets/faces.h"

#include "assets/posed_cut.h"

namespace myr::godot {

Variant makeFaces(const Layout& layout, double max_error, std::span<const std::uint8_t> hidden, bool only_pieces) {
  std::vector<glm::vec3> corners;
  std::vector<std::uint32_t> materials;
  std::vector<std::uint32_t> pieces;
  const auto add = [&](const PosedCut& cut, const glm::dmat4& model_from_mesh, bool is_breakable) {
    const bool mirrors = glm::determinant(model_from_mesh) < 0;
    for (std::size_t triangle = 0; triangle < cut.mesh().triangle_count; ++triangle) {
      const std::uint32_t piece = is_breakable ? cut.pieceOf(triangle) : MYR_NONE;
      if (piece < hidden.size() && hidden[piece] != 0) continue;
      std::array vertices = cut.corners(triangle);
      if (mirrors) std::swap(vertices[1], vertices[2]);
      for (const std::uint32_t vertex : vertices) {
        corners.emplace_back(model_from_mesh * glm::dvec4(cut.position(vertex), 1));
      }
      materials.push_back(cut.materialOf(triangle));
      pieces.push_back(piece);
    }
  };
  for (const Shape& shape : layout.shapes()) {
    const bool is_breakable = shape.members.front() == layout.breakable();
    if (only_pieces && !is_breakable) continue;
    const PosedCut cut(*layout.asset(), layout.firstOf(shape), max_error / shape.scale, true);
    for (const std::uint32_t member : shape.members) {
      add(cut, layout.members()[member].anchor.model_from_mesh, is_breakable);
    }
  }
  return Variant::dictionary({{"corners", Variant::bytes(corners)},
                              {"materials", Variant::bytes(materials)},
                              {"pieces", Variant::bytes(pieces)}});
}

}  // namespace myr::godot
