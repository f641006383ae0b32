// What proxies are made to look like.
#pragma once

#include <span>
#include <vector>

#include "builder/proxy/look.h"
#include "builder/simplify.h"

namespace myr::builder::proxy {

/// The part of a mesh that is solid, or the part that is see-through. Neither counts as hiding the other.
class Subject {
 public:
  /// `patch` is welded. `mesh` must outlive this.
  Subject(Patch patch, bool is_solid, const MeshTraits& mesh);

  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] std::span<const glm::vec3> positions() const { return positions_; }
  [[nodiscard]] const MeshTraits& mesh() const { return *mesh_; }
  [[nodiscard]] bool isSolid() const { return is_solid_; }
  [[nodiscard]] float diagonal() const { return diagonal_; }
  /// An estimate of what it covers from a side, on average, in square grid steps.
  [[nodiscard]] float coverage() const { return coverage_; }
  /// As findCharts gives them.
  [[nodiscard]] std::uint32_t chartOf(std::uint32_t triangle) const { return charts_[triangle]; }
  [[nodiscard]] bool isTwoSided(const Vertex& corner) const {
    return mesh_->materials[corner.material].isBuiltTwoSided() && (corner.flags & format::kOneSidedFace) == 0;
  }

  /// Of the front of any triangle with this part's materials, at the given shares of its corners.
  [[nodiscard]] Look lookAt(const Corners& corners, const MapColors::Face& mapped, const glm::vec3& shares) const;

 private:
  Patch patch_;
  std::vector<glm::vec3> positions_;
  std::vector<std::uint32_t> charts_;
  const MeshTraits* mesh_;
  float diagonal_;
  float coverage_;
  bool is_solid_;
};

/// For each material, whether its triangles in `patch` hide all that is behind them, in any variant.
std::vector<bool> findSolidMaterials(const Patch& patch, const MeshTraits& mesh);

}  // namespace myr::builder::proxy
