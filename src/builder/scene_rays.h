// Casts rays through a source's meshes, as its nodes place them.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "builder/box_tree.h"
#include "core/source.h"

namespace myr::builder {

/// Threads may share one.
class SceneRays {
 public:
  struct Placement {
    std::uint32_t mesh;
    /// From the mesh's positions to a world whose origin is amid the scene.
    glm::dmat4x3 world_from_mesh;
    glm::dmat4x3 mesh_from_world;
    double scale;  ///< Metres in the mesh's unit, at most.

    /// Of unit length. A mirrored mesh is drawn with its winding reversed, so this is still its front.
    [[nodiscard]] glm::dvec3 normalOf(const glm::dvec3& in_mesh) const {
      return glm::normalize(in_mesh * glm::dmat3(mesh_from_world));
    }
  };

  struct Hit {
    const Placement* placement;
    std::uint32_t triangle;
    float distance;
  };

  /// `source` must outlive this. Only the meshes that are `wanted` are placed.
  SceneRays(const Source& source, const std::vector<bool>& wanted);
  SceneRays(SceneRays&&) = delete;

  [[nodiscard]] std::span<const Placement* const> placementsOf(std::size_t mesh) const { return of_meshes_[mesh]; }

  /// Visits what a ray meets within `reach`, from either side and in no order. `visit` may lower the reach. It gives up
  /// after `most_tests` triangles, of about the nearest, and then returns false.
  bool cast(const glm::dvec3& from, const glm::dvec3& way, const float& reach, std::size_t most_tests,
            const std::function<void(const Hit&)>& visit) const;

 private:
  const Source* source_;
  std::vector<BoxTree> triangles_;  ///< For each mesh.
  std::vector<Placement> placements_;
  BoxTree tree_;  ///< Of those.
  std::vector<std::vector<const Placement*>> of_meshes_;
};

}  // namespace myr::builder
