#pragma once

#include <vector>

#include "animation/posed_meshes.h"
#include "reference/reference_frame.h"
#include "reference/reference_meshes.h"

namespace app {

/// The draws of one frame, culled on the CPU.
class ReferenceDraws {
 public:
  struct Draw {
    const ReferenceMesh* mesh = nullptr;
    const ReferenceMesh::Part* part = nullptr;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
    bool mirrored = false;
  };

  /// `meshes` must outlive this.
  explicit ReferenceDraws(const ReferenceMeshes& meshes);

  /// Replaces the instances that are not posed.
  void place(std::span<const PlacedMesh> scenery);
  /// Replaces the rest.
  void pose(std::span<const PlacedMesh> cast);
  void plan(const ReferenceFrame& frame, const glm::dvec3& eye);

  std::vector<glm::mat3x4> joint_rows;
  std::vector<float> morph_weights;
  std::vector<ReferenceInstance> instances;
  std::array<std::vector<Draw>, MYR_CASCADE_COUNT + 1> panes;  ///< As the frame's matrices.

 private:
  struct Member {
    Bounds box;  ///< In the world, as it is posed.
    glm::dvec3 translation{0.0};
    glm::mat3 linear{1.0F};
    float scale = 1.0F;  ///< From its mesh to the world; only known if the mesh has levels to choose from.
    glm::uvec2 pose{MYR_NONE};
  };
  /// Instances of one chunk, all mirrored or all not.
  struct Batch {
    const ReferenceMesh* mesh = nullptr;
    const ReferenceMesh::Chunk* levels = nullptr;
    bool mirrored = false;
    std::array<std::vector<Member>, 2> members;  ///< Of the scenery, and of the cast.
  };
  /// What one pane of a frame sees, and how finely.
  struct Sight;

  void replace(std::size_t kind, std::span<const PlacedMesh> scene);
  /// Takes its skin and its morph weights.
  Member memberOf(const PlacedMesh& placed);
  /// The coarsest within the frame's pixel error.
  static std::size_t chooseLevel(const Batch& batch, const Member& member, const Sight& sight);
  void cull(const Batch& batch, const Sight& sight, std::vector<Draw>& draws);

  const ReferenceMeshes* meshes_;
  std::vector<Batch> batches_;
  std::vector<std::size_t> first_batches_;              ///< Of each mesh.
  std::vector<std::vector<ReferenceInstance>> chosen_;  ///< Of one batch, by level.
};

}  // namespace app
