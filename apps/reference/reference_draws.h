#pragma once

#include <vector>

#include "animation/posed_meshes.h"
#include "reference/reference_frame.h"
#include "reference/reference_meshes.h"

namespace app {

/// The draws of one frame, culled and sorted on the CPU.
class ReferenceDraws {
 public:
  struct Draw {
    ReferenceMeshes::Part part;
    std::uint32_t first_instance = 0;
    std::uint32_t instance_count = 0;
    bool mirrored = false;
  };

  /// `meshes` must outlive this.
  explicit ReferenceDraws(const ReferenceMeshes& meshes) : meshes_(&meshes), batches_(2 * meshes.meshes.size()) {}

  /// Replaces the scene.
  void place(std::span<const PlacedMesh> scene);
  void plan(const ReferenceFrame& frame, const glm::dvec3& eye);

  std::vector<glm::mat3x4> joint_rows;
  std::vector<float> morph_weights;
  std::vector<ReferenceInstance> instances;
  std::array<std::vector<Draw>, MYR_CASCADES + 1> panes;  ///< As the frame's matrices.
  /// Blended triangles from the furthest, whose parts are runs of `blended_triangles`.
  std::vector<Draw> blended;
  std::vector<glm::uvec3> blended_triangles;

 private:
  struct Member {
    glm::dmat4 transform{1.0};
    glm::uvec2 pose{MYR_NONE};
    glm::dvec3 center{0.0};  ///< Of its box as it is posed, before the transform.
    glm::dvec3 half_size{0.0};
    double scale = 1.0;  ///< From its mesh to the world; only known if the mesh has levels to choose from.
    std::size_t level = 0;
  };
  /// Instances of one mesh, all mirrored or all not.
  struct Batch {
    std::uint32_t mesh = 0;
    bool mirrored = false;
    std::vector<Member> members;
  };

  /// Takes its skin and its morph weights.
  Member pose(const PlacedMesh& placed);
  /// The coarsest within the frame's pixel error. Members are sorted by it.
  void chooseLevels(Batch& batch, const ReferenceFrame& frame, const glm::dvec3& eye) const;
  void cull(const glm::dmat4& clip_from_relative, const glm::dvec3& eye, std::vector<Draw>& draws);
  void sortBlended(const glm::vec3& forward);

  const ReferenceMeshes* meshes_;
  std::vector<Batch> batches_;
};

}  // namespace app
