#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/hash.hpp>

#include <unordered_map>

#include "common/formatted.h"
#include "common/output_files.h"
#include "export/mesh_files.h"

namespace app {

std::string encodePly(const WorldMesh& mesh) {
  std::unordered_map<glm::vec3, std::uint32_t> numbers;
  std::vector<std::uint32_t> welded;
  std::string vertices;
  for (const glm::vec3& position : mesh.positions) {
    const auto [entry, is_new] = numbers.try_emplace(position, static_cast<std::uint32_t>(numbers.size()));
    if (is_new) appendBytes(vertices, std::array{glm::vec3(mesh.origin + glm::dvec3(position))});
    welded.push_back(entry->second);
  }

  std::string bytes = formatted(
      "ply\nformat binary_little_endian 1.0\n"
      "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
      numbers.size(), mesh.triangles.size());
  bytes += vertices;
  for (const glm::uvec3& corners : mesh.triangles) {
    bytes += '\3';
    appendBytes(bytes, std::array{welded[corners.x], welded[corners.y], welded[corners.z]});
  }
  return bytes;
}

}  // namespace app
