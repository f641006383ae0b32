#include "import/gltf/flat_shading.h"

#include <algorithm>
#include <array>

#include "import/deformations.h"
#include "import/mesh_parts.h"
#include "import/normals.h"

namespace myr::import::gltf {
namespace {

void separateTriangles(ImportJob& job, TriangleMesh& mesh) {
  checkMeshSize(3 * mesh.triangles.size(), mesh.triangles.size());
  std::vector<std::uint32_t> vertices;
  vertices.reserve(3 * mesh.triangles.size());
  for (glm::uvec3& triangle : mesh.triangles) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {triangle.x, triangle.y, triangle.z});
    triangle = first + glm::uvec3(0, 1, 2);
  }
  forEachAttribute(mesh, [&]<typename T>(std::vector<T>& values) {
    job.unpack(vertices.size(), sizeof(T));
    std::vector<T> apart(vertices.size());
    std::ranges::transform(vertices, apart.begin(), [&](std::uint32_t vertex) { return values[vertex]; });
    values = std::move(apart);
  });
  MeshDeformation& deformation = mesh.deformation;
  job.unpack(vertices.size(),
             (deformation.influences * sizeof(double)) + (2 * sizeof(glm::vec3) * deformation.morph_count));
  if (!deformation.empty()) deformation = pickRows(deformation, vertices);
  deformation.rows = vertices.size();
}

}  // namespace

void shadeFlat(ImportJob& job, TriangleMesh& mesh) {
  constexpr std::array<std::uint32_t, 3> kCorners{0, 1, 2};
  separateTriangles(job, mesh);
  const std::size_t count = mesh.positions.size();
  MeshDeformation& deformation = mesh.deformation;
  mesh.normals.resize(count);
  deformation.morph_normals.resize(deformation.morph_positions.size());
  for (std::size_t first = 0; first < count; first += 3) {
    const auto rest = std::span(mesh.positions).subspan(first, 3);
    const glm::vec3 normal = faceNormal(rest, kCorners);
    std::fill_n(&mesh.normals[first], 3, normal);
    for (std::size_t row = first; row < deformation.morph_positions.size(); row += count) {
      std::array<glm::vec3, 3> moved{};
      for (std::size_t i = 0; i < 3; ++i) moved[i] = rest[i] + deformation.morph_positions[row + i];
      const glm::vec3 turned = faceNormal(moved, kCorners);
      std::fill_n(&deformation.morph_normals[row], 3, turned == glm::vec3(0.0F) ? turned : turned - normal);
    }
  }
}

}  // namespace myr::import::gltf
