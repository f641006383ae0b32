// Plain CPU skinning, as the glTF specification defines it, and rigs to try it on.
#pragma once

#include <span>
#include <vector>

#include "core/source.h"
#include "demos/noise.h"

namespace test {

/// A point through the matrices of its joints, of which those below `dual_joints` blend as dual quaternions.
glm::dvec3 skinPoint(const glm::dvec3& point, std::span<const glm::dmat4> matrices,
                     std::span<const std::uint16_t> joints, std::span<const float> weights, std::uint32_t dual_joints);

/// The world's positions of `mesh`'s vertices, if node `node` of `scene` showed it.
std::vector<glm::dvec3> posedPositions(const myr::TriangleMesh& mesh, const myr::SceneDescription& scene,
                                       std::uint32_t node);

/// Turns every node about a random axis by up to `most_angle`, and sets every morph weight from -1 to 1.
myr::SceneDescription posedAtRandom(myr::SceneDescription scene, app::Random& random, double most_angle);

/// Gives each node what the last keys of a clip hold.
myr::SceneDescription posedAtEnd(myr::SceneDescription scene, const myr::Clip& clip);

/// Cuts each triangle in four, with weights and morphs in between. Only the shape is kept, in material 0.
myr::TriangleMesh subdivided(const myr::TriangleMesh& mesh);

/// Cleans `mesh`, and shows it at node 0, with a skin of a chain of joints at `pivots`.
myr::Source onChain(myr::TriangleMesh mesh, const std::vector<glm::dvec3>& pivots);

}  // namespace test
