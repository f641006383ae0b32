#include "reference/reference_meshes.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "reference/reference_pipelines.h"

namespace app {
namespace {

ReferenceMeshes::Mesh append(const MeshView& from, std::vector<ReferenceVertex>& vertices,
                             std::vector<glm::uvec3>& triangles) {
  if (3 * (triangles.size() + from.triangles.size()) > std::numeric_limits<std::uint32_t>::max()) {
    throw Failure("it has too many triangles to draw as ordinary meshes");
  }
  const auto base = static_cast<std::uint32_t>(vertices.size());
  glm::dvec3 least = from.positions.front();
  glm::dvec3 most = least;
  for (std::size_t i = 0; i < from.positions.size(); ++i) {
    vertices.push_back({from.positions[i], from.normals[i], from.colors.empty() ? glm::u8vec4(255) : from.colors[i]});
    least = glm::min(least, glm::dvec3(from.positions[i]));
    most = glm::max(most, glm::dvec3(from.positions[i]));
  }
  ReferenceMeshes::Mesh mesh{.triangles = static_cast<std::uint32_t>(from.triangles.size()),
                             .origin = from.origin,
                             .center = (least + most) / 2.0,
                             .half_size = (most - least) / 2.0};

  std::vector<std::uint32_t> order(from.triangles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return from.materials[triangle]; });
  for (const std::uint32_t triangle : order) {
    if (mesh.parts.empty() || mesh.parts.back().material != from.materials[triangle]) {
      mesh.parts.push_back(
          {.material = from.materials[triangle], .first_index = static_cast<std::uint32_t>(3 * triangles.size())});
    }
    mesh.parts.back().index_count += 3;
    triangles.push_back(from.triangles[triangle] + base);
  }
  return mesh;
}

}  // namespace

ReferenceMeshes::ReferenceMeshes(const Device& device, const MyrSource* source, std::uint32_t mesh_count) {
  std::vector<ReferenceVertex> all_vertices;
  std::vector<glm::uvec3> all_triangles;
  for (std::uint32_t i = 0; i < mesh_count; ++i) {
    meshes.push_back(append(MeshView(get<MyrTriangleMesh>(myrGetSourceMesh, source, i)), all_vertices, all_triangles));
  }
  vertices = device.makeFilledBuffer(std::as_bytes(std::span(all_vertices)), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  indices = device.makeFilledBuffer(std::as_bytes(std::span(all_triangles)), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
  bytes = std::span(all_vertices).size_bytes() + std::span(all_triangles).size_bytes();
}

}  // namespace app
