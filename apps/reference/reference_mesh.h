#pragma once

#include <myriad/asset.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "common/contents.h"
#include "common/shadows.h"
#include "reference/reference_chunks.h"
#include "reference/reference_pipelines.h"

namespace app {

/// One mesh and its levels of detail, as plain vertices and indices. Its positions and boxes are from its origin.
class ReferenceMesh {
 public:
  /// Where one kind of vertex lies in `bytes`. With a stride of 0, one blank vertex stands for all.
  struct Stream {
    std::uint64_t offset = 0;
    std::uint64_t stride = 0;
  };
  /// The triangles of one material.
  struct Part {
    std::uint32_t material = 0;
    std::uint32_t first_index = 0;  ///< Counted from the start of `bytes`.
    std::uint32_t index_count = 0;
    std::array<Stream, 4> streams{};  ///< Of ReferenceVertex, MappedVertex, SkinnedVertex and MoreUvs.
    ReferenceDeformation deformation;
  };
  struct Level {
    std::vector<Part> parts;
    std::size_t triangles = 0;
    double error = 0.0;
    Bounds box;
  };
  /// What is culled and takes a level as one: its levels, from the source's own triangles.
  using Chunk = std::vector<Level>;

  /// Has the source's level alone. `materials` must outlive this.
  ReferenceMesh(const MeshView& source, std::span<const MyrMaterial> materials, bool in_chunks);

  /// Adds cuts of the mesh as it was built, each with at most half the triangles of the last, down to the roots.
  void addLevels(const MyrAsset* asset, std::uint32_t index);

  std::vector<Chunk> chunks;
  std::uint32_t triangles = 0;
  glm::dvec3 origin{0.0};
  Bounds box;
  std::map<std::uint32_t, Bounds> joint_boxes;  ///< Around what each joint moves.
  std::uint32_t dual_joints = 0;
  std::vector<double> morph_reaches;  ///< The furthest that each target moves a vertex.

  // These two are given up once they are on the GPU, where the next three find them.
  std::string bytes;
  std::vector<ReferenceMorph> morphs;
  VkBuffer buffer = VK_NULL_HANDLE;
  std::uint64_t offset = 0;
  std::uint32_t first_morph = 0;

 private:
  void measure(const MeshView& source);
  void addLevel(const MeshView& from, double error);
  /// Returns a part with no triangles yet.
  Part addVertices(const MeshView& from);
  Level addTriangles(const MeshView& from, std::vector<std::uint32_t> chosen, const Part& blank);
  [[nodiscard]] glm::vec3 positionOf(const MeshView& from, std::size_t vertex) const;

  std::span<const MyrMaterial> materials_;
  ChunkCells cells_;
};

}  // namespace app
