#pragma once

#include <functional>
#include <vector>

#include "builder/grid.h"

namespace myr::builder {

/// A compact part of a large mesh.
struct Block {
  std::vector<std::uint32_t> triangles;
  std::vector<glm::vec3> border;  ///< The points of the grid that it shares with other blocks.
};

/// Each has about `block_triangles` at most. `tick` is called often, from any thread, and may throw.
std::vector<Block> splitIntoBlocks(const TriangleMesh& mesh, const Grid& grid, std::size_t block_triangles,
                                   const std::function<void()>& tick);

}  // namespace myr::builder
