#pragma once

#include <vector>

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

  /// Both must outlive this.
  ReferenceDraws(const Contents& contents, const ReferenceMeshes& meshes);

  /// Call when the contents' instances have moved.
  void makeBatches();
  void plan(const ReferenceFrame& frame, const glm::dvec3& eye);

  std::vector<glm::mat4x3> transforms;                    ///< Relative to the eye.
  std::array<std::vector<Draw>, MYR_CASCADES + 1> panes;  ///< As the frame's matrices.
  /// Blended triangles from the furthest, whose parts are runs of `blended_triangles`.
  std::vector<Draw> blended;
  std::vector<glm::uvec3> blended_triangles;

 private:
  /// Instances of one mesh, all mirrored or all not.
  struct Batch {
    std::uint32_t mesh = 0;
    bool mirrored = false;
    std::vector<glm::dmat4> transforms;
  };

  void cull(const glm::dmat4& clip_from_relative, const glm::dvec3& eye, std::vector<Draw>& draws);
  void sortBlended(const glm::vec3& forward);

  const Contents* contents_;
  const ReferenceMeshes* meshes_;
  std::vector<Batch> batches_;
};

}  // namespace app
