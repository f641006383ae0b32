// The UVs of one mesh, each rounded as finely as the maps on it need.
#pragma once

#include <map>
#include <vector>

#include "builder/patch.h"
#include "core/source.h"
#include "format/uvs.h"

namespace myr::builder {

class MeshUvs {
 public:
  /// `mesh` is one of the source's, and must outlive this.
  MeshUvs(const Source& source, const TriangleMesh& mesh, const WarningSink& warn);

  /// The bits that its UVs add to the mesh's attributes.
  [[nodiscard]] std::uint32_t attributes() const { return attributes_; }
  [[nodiscard]] const format::UvRows& rows() const { return rows_; }
  /// For each set, as format::quantizeUv takes them.
  using Exponents = std::array<glm::i8vec2, kMaxUvSets>;
  /// Of each material that its triangles have.
  [[nodiscard]] const std::map<std::uint32_t, Exponents>& exponents() const { return of_materials_; }

  /// Gives `vertex` the UVs of the source's vertex `index`.
  void fill(Vertex& vertex, std::size_t index) const;

 private:
  void spreadToVertices();
  [[nodiscard]] glm::ivec2 quantize(std::uint32_t set, std::size_t index) const;

  const TriangleMesh* mesh_;
  std::uint32_t attributes_;
  format::UvRows rows_;
  std::map<std::uint32_t, Exponents> of_materials_;
  std::vector<Exponents> of_vertices_;  ///< Empty if all materials agree.
  std::vector<glm::ivec2> row_of_;      ///< For each vertex, if there are more than two sets.
};

}  // namespace myr::builder
