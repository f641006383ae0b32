#include "reference/reference_meshes.h"

#include <myriad/handles.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace app {
namespace {

/// What goes into the buffers.
struct Arrays {
  /// Positions are made relative to `origin`.
  std::vector<ReferenceMeshes::Part> append(const MeshView& from, const glm::dvec3& origin) {
    if (3 * (triangles.size() + from.triangles.size()) > std::numeric_limits<std::uint32_t>::max()) {
      throw Failure("it has too many triangles to draw as ordinary meshes");
    }
    const ReferenceDeformation deformation{.influences = from.influences,
                                           .morph_count = from.morph_count,
                                           .first_vertex = static_cast<std::uint32_t>(vertices.size()),
                                           .vertex_count = static_cast<std::uint32_t>(from.positions.size()),
                                           .first_change = static_cast<std::uint32_t>(morphs.size())};
    if (!from.uvs.empty()) appendMapped(from);
    if (from.influences > 0) appendSkinned(from);
    for (std::size_t i = 0; i < from.morph_positions.size(); ++i) {
      morphs.push_back({{from.morph_positions[i], 0.0F},
                        {from.morph_normals.empty() ? glm::vec3(0.0F) : from.morph_normals[i], 0.0F}});
    }
    for (std::size_t i = 0; i < from.positions.size(); ++i) {
      vertices.push_back({glm::dvec3(from.positions[i]) + (from.origin - origin), from.normals[i],
                          from.colors.empty() ? glm::u8vec4(255) : from.colors[i]});
    }
    return appendTriangles(from, deformation);
  }

  void appendMapped(const MeshView& from) {
    mapped.resize(vertices.size());
    for (std::size_t i = 0; i < from.uvs.size(); ++i) {
      mapped.push_back({{from.uvs[i], (from.second_uvs.empty() ? from.uvs : from.second_uvs)[i]},
                        from.tangents.empty() ? glm::vec4(0.0F) : from.tangents[i]});
    }
  }

  void appendSkinned(const MeshView& from) {
    skinned.resize(vertices.size() + from.positions.size());
    for (std::size_t i = 0; i < from.weights.size(); ++i) {
      SkinnedVertex& vertex = skinned[vertices.size() + (i / from.influences)];
      vertex.joints.at(i % from.influences) = from.weights[i] > 0.0F ? from.joints[i] : 0;
      vertex.weights.at(i % from.influences) = static_cast<std::uint16_t>(std::round(65535.0F * from.weights[i]));
    }
  }

  std::vector<ReferenceMeshes::Part> appendTriangles(const MeshView& from, const ReferenceDeformation& deformation) {
    std::vector<std::uint32_t> order(from.triangles.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return from.materials[triangle]; });
    std::vector<ReferenceMeshes::Part> parts;
    for (const std::uint32_t triangle : order) {
      if (parts.empty() || parts.back().material != from.materials[triangle]) {
        parts.push_back({from.materials[triangle], static_cast<std::uint32_t>(3 * triangles.size()), 0, deformation});
      }
      parts.back().index_count += 3;
      triangles.push_back(from.triangles[triangle] + deformation.first_vertex);
    }
    return parts;
  }

  [[nodiscard]] std::vector<ReferenceMeshes::BlendedTriangle> centersOf(const ReferenceMeshes::Part& part) const {
    std::vector<ReferenceMeshes::BlendedTriangle> found;
    for (const glm::uvec3& t : std::span(triangles).subspan(part.first_index / 3, part.index_count / 3)) {
      found.push_back({t, (vertices[t.x].position + vertices[t.y].position + vertices[t.z].position) / 3.0F});
    }
    return found;
  }

  std::vector<ReferenceVertex> vertices;
  std::vector<MappedVertex> mapped;
  std::vector<SkinnedVertex> skinned;
  std::vector<ReferenceMorph> morphs;
  std::vector<glm::uvec3> triangles;
};

ReferenceMeshes::Mesh measure(const MeshView& from) {
  ReferenceMeshes::Mesh mesh{.triangles = static_cast<std::uint32_t>(from.triangles.size()),
                             .origin = from.origin,
                             .morph_reaches = std::vector<double>(from.morph_count)};
  for (const glm::vec3& position : from.positions) mesh.box.add(position);
  for (std::size_t i = 0; i < from.weights.size(); ++i) {
    if (from.weights[i] > 0.0F) mesh.joint_boxes[from.joints[i]].add(from.positions[i / from.influences]);
  }
  for (std::size_t i = 0; i < from.morph_positions.size(); ++i) {
    double& reach = mesh.morph_reaches[i / from.positions.size()];
    reach = std::max(reach, double{glm::length(from.morph_positions[i])});
  }
  return mesh;
}

/// Adds cuts that each have at most half the triangles of the level before, down to the roots.
void addLevels(const MyrAsset* asset, std::uint32_t index, ReferenceMeshes::Mesh& mesh, Arrays& arrays) {
  constexpr double kErrorStep = 1.05;
  const double diagonal = glm::distance(mesh.box.min, mesh.box.max);
  std::uint64_t triangles = mesh.triangles;
  MyrCutDesc desc{.struct_size = sizeof desc, .mesh = index, .max_error = 1.0e-7 * diagonal};
  for (; desc.max_error < diagonal; desc.max_error *= kErrorStep) {
    const auto size = get<MyrCutInfo>(myrMeasureCut, asset, &desc);
    if (size.triangles == 0 || 2 * size.triangles > triangles) continue;
    triangles = size.triangles;
    const myriad::Cut cut(get<MyrCut*>(myrExtractCut, asset, &desc));
    const MeshView from(get<MyrTriangleMesh>(myrGetCutMesh, cut.get()));
    mesh.levels.push_back({arrays.append(from, mesh.origin), size.error});
  }
}

}  // namespace

ReferenceMeshes::ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents,
                                 const MyrAsset* asset) {
  Arrays arrays;
  for (std::uint32_t i = 0; i < contents.mesh_count; ++i) {
    const MeshView from(get<MyrTriangleMesh>(myrGetSourceMesh, source, i));
    Mesh& mesh = meshes.emplace_back(measure(from));
    mesh.levels.push_back({arrays.append(from, from.origin)});
    if (asset != nullptr) addLevels(asset, i, mesh, arrays);
    for (const Level& level : mesh.levels) {
      for (const Part& part : level.parts) {
        if (contents.materials[part.material].alpha_mode != MYR_ALPHA_BLEND) continue;
        blended[part.first_index] = arrays.centersOf(part);
      }
    }
  }
  mapped_stride = arrays.mapped.empty() ? 0 : sizeof(MappedVertex);
  arrays.mapped.resize(arrays.mapped.empty() ? 1 : arrays.vertices.size());
  skinned_stride = arrays.skinned.empty() ? 0 : sizeof(SkinnedVertex);
  arrays.skinned.resize(arrays.skinned.empty() ? 1 : arrays.vertices.size());
  if (arrays.morphs.empty()) arrays.morphs.emplace_back();

  const auto upload = [&](const auto& elements, VkBufferUsageFlags usage) {
    bytes += std::span(elements).size_bytes();
    return device.makeFilledBuffer(std::as_bytes(std::span(elements)), usage);
  };
  vertices = upload(arrays.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  mapped_vertices = upload(arrays.mapped, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  skinned_vertices = upload(arrays.skinned, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  morphs = upload(arrays.morphs, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  indices = upload(arrays.triangles, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
}

}  // namespace app
