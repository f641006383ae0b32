// Where a mesh's positions are rounded to. The grid suits its typical triangles. A point that needs more keeps a
// fraction of a step, and one on an open border keeps all that its float had, so that it meets a neighbour exactly.
#pragma once

#include <cstdint>
#include <vector>

#include "builder/survey.h"

namespace myr::builder {

class Grid {
 public:
  /// `precision` is the largest step wanted, in the mesh's units; 0 derives it from the mesh's size and edges. `mesh`
  /// must outlive this.
  Grid(const TriangleMesh& mesh, const Survey& survey, double precision);

  [[nodiscard]] glm::dvec3 origin() const { return mesh_->origin + shift_; }
  [[nodiscard]] double step() const { return step_; }
  /// These three are in steps.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] glm::dvec3 place(std::size_t vertex) const {
    return (glm::dvec3(mesh_->positions[vertex]) - shift_) / step_;
  }
  [[nodiscard]] glm::vec3 snap(std::size_t vertex) const;

 private:
  const TriangleMesh* mesh_;
  glm::dvec3 shift_{0.0};  ///< From the mesh's origin to the grid's.
  double step_ = 1.0;
  Box bounds_;
  std::vector<std::uint8_t> fraction_bits_;  ///< For each vertex; equal at one point.
};

}  // namespace myr::builder
