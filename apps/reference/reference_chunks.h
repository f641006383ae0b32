#pragma once

#include <vector>

#include "common/contents.h"

namespace app {

/// Divides space so that each cell has about as many of a mesh's triangles, as an engine cuts terrain into chunks.
class ChunkCells {
 public:
  /// One cell, which is all of space.
  ChunkCells() = default;
  explicit ChunkCells(const MeshView& mesh);

  [[nodiscard]] std::size_t count() const { return planes_.size() + 1; }
  /// For each cell, the triangles that come within `reach` of it. With a level's error for that, the level covers the
  /// whole of each cell, so chunks at different levels overlap and leave no gap. `level` has the mesh's space.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> share(const MeshView& level, double reach) const;

 private:
  struct Plane {
    int axis = 0;
    double place = 0.0;
  };

  /// Across their longest axis. It moves those below the plane to the front.
  static Plane halve(std::span<glm::dvec3> points);

  std::vector<Plane> planes_;  ///< A full binary tree, level by level.
};

}  // namespace app
