#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/hash.hpp>

#include <unordered_map>

#include "common/formatted.h"
#include "common/output_files.h"
#include "export/mesh_files.h"

namespace app {
namespace {

/// Metres. Floats round by more from 32 km out.
constexpr double kMostRounding = 1.0e-3;

/// The vertices of a mesh as numbers of one type, with equal ones shared.
template <typename Number>
struct PlyVertices {
  explicit PlyVertices(const WorldMesh& mesh) {
    std::unordered_map<glm::vec<3, Number>, std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < mesh.positions.size(); ++i) {
      const glm::dvec3 exact = mesh.exactPosition(i);
      const auto [entry, is_new] = firsts.try_emplace(exact, i);
      const auto& [stored, first] = *entry;
      numbers.push_back(is_new ? static_cast<std::uint32_t>(positions.size()) : numbers[first]);
      if (is_new) positions.push_back(stored);
      loses_detail = loses_detail || glm::distance(exact, mesh.exactPosition(first)) > mesh.finest_step / 2.0 ||
                     glm::distance(exact, glm::dvec3(stored)) > std::max(kMostRounding, mesh.finest_step);
    }
  }

  std::vector<glm::vec<3, Number>> positions;
  std::vector<std::uint32_t> numbers;  ///< For each of the mesh's.
  bool loses_detail = false;
};

template <typename Number>
std::string encodePlyOf(const WorldMesh& mesh, const PlyVertices<Number>& vertices, const char* type) {
  const std::vector<std::uint32_t>& welded = vertices.numbers;
  std::string bytes = formatted(
      "ply\nformat binary_little_endian 1.0\n"
      "element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n"
      "element face {2}\nproperty list uchar int vertex_indices\nend_header\n",
      vertices.positions.size(), type, mesh.triangles.size());
  appendBytes(bytes, vertices.positions);
  for (const glm::uvec3& corners : mesh.triangles) {
    bytes += '\3';
    appendBytes(bytes, std::array{welded[corners.x], welded[corners.y], welded[corners.z]});
  }
  return bytes;
}

}  // namespace

std::string encodePly(const WorldMesh& mesh) {
  if (const PlyVertices<float> floats(mesh); !floats.loses_detail) return encodePlyOf(mesh, floats, "float");
  return encodePlyOf(mesh, PlyVertices<double>(mesh), "double");
}

}  // namespace app
