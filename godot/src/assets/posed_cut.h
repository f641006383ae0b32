#pragma once

#include <vector>

#include "assets/layout.h"

namespace myr::godot {

/// A cut of a member's mesh, morphed as the file has it. It is in the mesh's space, or once skinned, the model's.
class PosedCut {
 public:
  /// `max_error` is in the mesh's own units. `applies_skin` poses it as the file's nodes stand.
  PosedCut(const Asset& asset, const Member& member, double max_error, bool applies_skin);

  [[nodiscard]] const MyrTriangleMesh& mesh() const { return mesh_; }
  [[nodiscard]] const glm::dvec3& position(std::size_t vertex) const { return positions_[vertex]; }
  [[nodiscard]] glm::vec3 normal(std::size_t vertex) const;
  [[nodiscard]] glm::vec4 tangent(std::size_t vertex) const;
  /// The same two, with one more unit of a morph target.
  [[nodiscard]] glm::dvec3 morphedPosition(std::size_t vertex, std::size_t target) const;
  [[nodiscard]] glm::vec3 morphedNormal(std::size_t vertex, std::size_t target) const;

  /// Godot's front faces run clockwise.
  [[nodiscard]] std::array<std::uint32_t, 3> corners(std::size_t triangle) const;
  [[nodiscard]] std::uint32_t materialOf(std::size_t triangle) const;
  /// If the mesh is made of pieces.
  [[nodiscard]] std::uint32_t pieceOf(std::size_t triangle) const;

  /// Moves the surface inward, by a length of the mesh's. Vertices that share a place move alike, so no crack opens.
  void shrink(double distance);

 private:
  [[nodiscard]] glm::vec3 turn(std::size_t vertex, const glm::vec3& vector) const;

  myriad::Cut cut_;
  MyrTriangleMesh mesh_{};
  std::vector<glm::dvec3> positions_;
  std::vector<glm::vec3> normals_;   ///< Before the skin, and of any length.
  std::vector<glm::mat3> skinning_;  ///< What the skin does to vectors at each vertex, if it is applied.
};

}  // namespace myr::godot
