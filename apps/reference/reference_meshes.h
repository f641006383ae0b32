#pragma once

#include <myriad/builder.h>

#include <map>
#include <vector>

#include "common/contents.h"
#include "host/device.h"

namespace app {

/// A source's meshes, whole, in buffers that they all share.
struct ReferenceMeshes {
  /// The triangles of one material.
  struct Part {
    std::uint32_t material = 0;
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
  };
  struct Mesh {
    std::vector<Part> parts;
    std::uint32_t triangles = 0;
    glm::dvec3 origin{0.0};
    glm::dvec3 center{0.0};  ///< Of its box, from the origin.
    glm::dvec3 half_size{0.0};
  };

  struct BlendedTriangle {
    glm::uvec3 corners;
    glm::vec3 center;
  };

  ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents);

  std::vector<Mesh> meshes;
  std::map<std::uint32_t, std::vector<BlendedTriangle>> blended;  ///< By the first index of their part.
  Buffer vertices;
  Buffer mapped_vertices;
  std::uint64_t mapped_stride = 0;  ///< If no mesh has UVs, one vertex stands for all.
  Buffer indices;
  std::uint64_t bytes = 0;
};

}  // namespace app
