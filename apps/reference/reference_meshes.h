#pragma once

#include <myriad/builder.h>

#include <vector>

#include "common/contents.h"
#include "host/device.h"

namespace app {

/// A source's meshes, whole, in one vertex buffer and one index buffer.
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

  ReferenceMeshes(const Device& device, const MyrSource* source, std::uint32_t mesh_count);

  std::vector<Mesh> meshes;
  Buffer vertices;
  Buffer indices;
  std::uint64_t bytes = 0;
};

}  // namespace app
