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

void appendMapped(const MeshView& from, std::size_t base, std::vector<MappedVertex>& vertices) {
  vertices.resize(base);
  for (std::size_t i = 0; i < from.uvs.size(); ++i) {
    vertices.push_back({{from.uvs[i], (from.second_uvs.empty() ? from.uvs : from.second_uvs)[i]},
                        from.tangents.empty() ? glm::vec4(0.0F) : from.tangents[i]});
  }
}

}  // namespace

ReferenceMeshes::ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents) {
  std::vector<ReferenceVertex> all_vertices;
  std::vector<MappedVertex> all_mapped;
  std::vector<glm::uvec3> all_triangles;
  for (std::uint32_t i = 0; i < contents.mesh_count; ++i) {
    const MeshView from(get<MyrTriangleMesh>(myrGetSourceMesh, source, i));
    if (!from.uvs.empty()) appendMapped(from, all_vertices.size(), all_mapped);
    meshes.push_back(append(from, all_vertices, all_triangles));
    for (const Part& part : meshes.back().parts) {
      if (contents.materials[part.material].alpha_mode != MYR_ALPHA_BLEND) continue;
      for (const glm::uvec3& t : std::span(all_triangles).subspan(part.first_index / 3, part.index_count / 3)) {
        const glm::vec3 sum = all_vertices[t.x].position + all_vertices[t.y].position + all_vertices[t.z].position;
        blended[part.first_index].push_back({t, sum / 3.0F});
      }
    }
  }
  mapped_stride = all_mapped.empty() ? 0 : sizeof(MappedVertex);
  all_mapped.resize(all_mapped.empty() ? 1 : all_vertices.size());

  const auto upload = [&](const auto& elements, VkBufferUsageFlags usage) {
    bytes += std::span(elements).size_bytes();
    return device.makeFilledBuffer(std::as_bytes(std::span(elements)), usage);
  };
  vertices = upload(all_vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  mapped_vertices = upload(all_mapped, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  indices = upload(all_triangles, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
}

}  // namespace app
