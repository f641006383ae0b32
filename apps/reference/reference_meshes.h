#pragma once

#include <myriad/asset.h>
#include <myriad/builder.h>

#include <map>
#include <vector>

#include "common/contents.h"
#include "common/shadows.h"
#include "reference/reference_pipelines.h"

namespace app {

/// A source's meshes, whole, in buffers that they all share.
struct ReferenceMeshes {
  /// The triangles of one material.
  struct Part {
    std::uint32_t material = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    ReferenceDeformation deformation;
  };
  struct Level {
    std::vector<Part> parts;
    double error = 0.0;
  };
  /// Its boxes are from its origin.
  struct Mesh {
    std::vector<Level> levels;  ///< From the source itself.
    std::uint32_t triangles = 0;
    glm::dvec3 origin{0.0};
    Bounds box;
    std::map<std::uint32_t, Bounds> joint_boxes;  ///< Around what each joint moves.
    std::vector<double> morph_reaches;            ///< The furthest that each target moves a vertex.
  };

  struct BlendedTriangle {
    glm::uvec3 corners;
    glm::vec3 center;
  };

  /// Given the asset that was built from `source`, each mesh also gets a chain of its cuts, as levels of detail.
  ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents, const MyrAsset* asset);

  std::vector<Mesh> meshes;
  std::map<std::uint32_t, std::vector<BlendedTriangle>> blended;  ///< By the first index of their part.
  Buffer vertices;
  Buffer mapped_vertices;
  std::uint64_t mapped_stride = 0;  ///< If no mesh has UVs, one vertex stands for all; and likewise for skins.
  Buffer skinned_vertices;
  std::uint64_t skinned_stride = 0;
  Buffer morphs;
  Buffer indices;
  std::uint64_t bytes = 0;
};

}  // namespace app
