// A small scene with every kind of surface, and ways to compare what views of it draw.
#pragma once

#include "support/gallery.h"

namespace test {

/// Its meshes. The glass and the lattice are panels, and the tree is a plant.
enum YardMesh : std::uint8_t { kGround, kBall, kGlass, kLattice, kTree, kYardMeshCount };

Built buildYard();
glm::dmat4 placedAt(const glm::dvec3& place, double scale = 1.0);

/// Where two triangles have one depth, either may win, so a few pixels may differ. With MSAA a few more do on lavapipe,
/// from one frame to the next, as the order of draws changes.
void expectSameFrame(const Frame& drawn, const Frame& wanted, bool is_multisampled = false);
/// Pixels whose linear light differs by more than `tolerance`.
std::size_t countOtherLight(const Frame& a, const Frame& b, float tolerance = 0.01F);
/// Where a pixel of a perspective camera with no projection of its own sees a view depth.
glm::dvec3 pointAt(const MyrCamera& camera, glm::uvec2 size, std::size_t pixel, double depth);

}  // namespace test
