#pragma once

#include <map>
#include <span>
#include <vector>

#include "assets/posed_cut.h"

namespace myr::godot {

/// The triangles of one material, for an ArrayMesh. Its levels of detail share one array of vertices.
class Surface {
 public:
  struct Format {
    /// Vertices are kept relative to this, since floats would spoil a mesh that is far from its origin.
    glm::dvec3 center{0};
    bool has_bones = false;
    std::size_t morph_count = 0;
  };

  Surface(const MyrMaterial& material, const Format& format);

  /// From fine to coarse.
  void addLevel(const PosedCut& cut, std::span<const std::size_t> triangles, double error);

  /// A dictionary with bytes of `positions`, `normals`, `tangents`, `uvs`, `second_uvs`, `colors`, `bones`, `weights`
  /// and `indices`; `morphs`, which each have `positions` and `normals`; and `lods`, from errors to more indices.
  [[nodiscard]] Variant describe() const;

 private:
  struct Morph {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
  };

  void addVertex(const PosedCut& cut, std::size_t vertex);
  void addInfluences(const MyrTriangleMesh& mesh, std::size_t vertex);

  Format format_;
  std::array<MyrMap, 2> maps_;  ///< That each set of UVs is for.
  std::vector<glm::vec3> positions_;
  std::vector<glm::vec3> normals_;
  std::vector<glm::vec4> tangents_;
  std::array<std::vector<glm::vec2>, 2> uvs_;
  std::vector<glm::vec4> colors_;
  std::vector<std::array<std::int32_t, 8>> bones_;
  std::vector<std::array<float, 8>> weights_;
  bool needs_eight_ = false;
  std::vector<Morph> morphs_;
  std::map<double, std::vector<std::uint32_t>> levels_;  ///< By error.
};

}  // namespace myr::godot
