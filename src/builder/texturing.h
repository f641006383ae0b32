// What the builder must know of textures: which UVs they lie on, and where those are continuous.
#pragma once

#include <span>
#include <vector>

#include "builder/patch.h"
#include "core/scene_description.h"

namespace myr::builder {

/// Which parts of a vertex show in the picture through its material's maps.
class Texturing {
 public:
  /// Both sets of UVs, side by side.
  using Uvs = glm::ivec4;

  /// `attributes` are the mesh's.
  Texturing(std::span<const Material> materials, std::uint32_t attributes);

  [[nodiscard]] bool isTextured(const Vertex& vertex) const { return useOf(vertex).sets != Uvs(0); }
  [[nodiscard]] bool anyTextured(std::span<const Vertex> vertices) const;
  /// 1 for each UV that a map lies on.
  [[nodiscard]] Uvs setsOf(const Vertex& vertex) const { return useOf(vertex).sets; }
  /// A set that no map lies on is zero.
  [[nodiscard]] Uvs uvsOf(const Vertex& vertex) const { return Uvs(vertex.uv, vertex.second_uv) * useOf(vertex).sets; }
  /// True if two vertices of one point lie on the two sides of a seam.
  [[nodiscard]] bool differ(const Vertex& a, const Vertex& b) const;

  struct Unrolled {
    glm::vec4 lengths;
    glm::vec4 scales;  ///< Of its chart: the length of a step of each UV.
  };

  /// For each vertex, its UVs as lengths on the surface, from a vertex of its own chart. So the difference of two says
  /// how far the texture would slide, whatever its scale, and stays small enough for floats. `points` is from
  /// findPoints.
  [[nodiscard]] std::vector<Unrolled> unroll(const Patch& patch, std::span<const std::uint32_t> points) const;

 private:
  struct Use {
    Uvs sets{0};  ///< 1 where a map lies.
    bool tangents = false;
  };

  [[nodiscard]] Use useOf(const Vertex& vertex) const { return uses_.empty() ? Use{} : uses_[vertex.material]; }

  std::vector<Use> uses_;  ///< For each material; empty if the mesh has no UVs.
};

}  // namespace myr::builder
