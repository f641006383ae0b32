// What the builder must know of textures: which UVs they lie on, and where those are continuous.
#pragma once

#include <span>
#include <vector>

#include "builder/mesh_uvs.h"

namespace myr::builder {

/// Which parts of a vertex show in the picture through its material's maps.
class Texturing {
 public:
  /// Two sets of UVs side by side, in steps of their material.
  using Uvs = glm::vec4;

  /// `uvs` must outlive this.
  Texturing(std::span<const Material> materials, const MeshUvs& uvs);

  [[nodiscard]] const MeshUvs& uvs() const { return *uvs_; }
  [[nodiscard]] bool isTextured(const Vertex& vertex) const { return useOf(vertex).count > 0; }
  [[nodiscard]] bool anyTextured(std::span<const Vertex> vertices) const;
  /// How many pairs hold all the sets that any one material's maps lie on.
  [[nodiscard]] std::size_t pairCount() const { return pair_count_; }
  /// One of those pairs. Past the material's last set, it is zero.
  [[nodiscard]] Uvs uvsOf(const Vertex& vertex, std::size_t pair = 0) const;
  /// False if the mesh has more sets than a vertex has room for.
  [[nodiscard]] bool canShift() const { return uvs_->rows().sets() <= 2; }
  /// Adds to the first pair.
  void shift(Vertex& vertex, const Uvs& steps) const;
  /// True if two vertices of one point lie on the two sides of a seam.
  [[nodiscard]] bool differ(const Vertex& a, const Vertex& b) const;

  struct Unrolled {
    glm::vec4 lengths;
    glm::vec4 scales;  ///< Of its chart: the length of a step of each UV.
  };

  /// For each vertex, its UVs as lengths on the surface, from a vertex of its own chart. So the difference of
  /// two says how far the texture would slide, whatever its scale, and stays small enough for floats. `points` is from
  /// findPoints. Several pairs are added up, which still bends wherever one of them does.
  [[nodiscard]] std::vector<Unrolled> unroll(const Patch& patch, std::span<const std::uint32_t> points) const;

 private:
  struct Use {
    struct Set {
      std::uint8_t number = 0;
      glm::i8vec2 exponents{0};

      [[nodiscard]] glm::vec2 step() const { return {format::uvStep(exponents.x), format::uvStep(exponents.y)}; }
    };

    std::array<Set, kMapRoles> sets{};  ///< That its maps lie on.
    std::uint8_t count = 0;
    bool tangents = false;
  };

  [[nodiscard]] const Use& useOf(const Vertex& vertex) const {
    return uses_[std::min<std::size_t>(vertex.material - first_material_, uses_.size() - 1)];
  }

  const MeshUvs* uvs_;
  std::uint32_t first_material_ = 0;
  std::vector<Use> uses_{1};  ///< From the mesh's first material to its last; one for all if it has no UVs.
  std::size_t pair_count_ = 0;
};

}  // namespace myr::builder
