#include "reference/reference_mesh.h"

#include <myriad/handles.hpp>

#include <algorithm>
#include <limits>

#include "common/output_files.h"

namespace app {
namespace {

template <typename Vertex>
ReferenceMesh::Stream appendStream(std::string& bytes, const std::vector<Vertex>& vertices) {
  if (vertices.empty()) return {};
  const ReferenceMesh::Stream stream{bytes.size(), sizeof(Vertex)};
  appendBytes(bytes, vertices);
  return stream;
}

std::vector<MappedVertex> mappedVerticesOf(const MeshView& from) {
  std::vector<MappedVertex> vertices(from.uvs.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] = {{from.uvs[i], from.uvSet(1)[i]}, from.tangents.empty() ? glm::vec4(0.0F) : from.tangents[i]};
  }
  return vertices;
}

std::vector<MoreUvs> moreUvsOf(const MeshView& from, std::span<const MyrMaterial> materials) {
  std::vector<MoreUvs> vertices(ReferencePipelines::needMoreUvs(materials) ? from.uvs.size() : 0);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    for (std::size_t set = 2; set < MYR_MAX_UV_SETS; ++set) vertices[i].at(set - 2) = from.uvSet(set)[i];
  }
  return vertices;
}

std::vector<SkinnedVertex> skinnedVerticesOf(const MeshView& from) {
  std::vector<SkinnedVertex> vertices(from.influences > 0 ? from.positions.size() : 0);
  for (std::size_t i = 0; i < from.weights.size(); ++i) {
    SkinnedVertex& vertex = vertices[i / from.influences];
    vertex.joints.at(i % from.influences) = from.weights[i] > 0.0F ? from.joints[i] : 0;
    vertex.weights.at(i % from.influences) = static_cast<std::uint16_t>(std::round(65535.0F * from.weights[i]));
  }
  return vertices;
}

}  // namespace

ReferenceMesh::ReferenceMesh(const MeshView& source, std::span<const MyrMaterial> materials, bool in_chunks)
    : triangles(static_cast<std::uint32_t>(source.triangles.size())),
      origin(source.origin),
      dual_joints(source.dual_joints),
      morph_reaches(source.morph_count),
      bytes(std::max({sizeof(MappedVertex), sizeof(SkinnedVertex), sizeof(MoreUvs)}), '\0'),
      materials_(materials),
      cells_(in_chunks ? ChunkCells(source) : ChunkCells()) {
  chunks.resize(cells_.count());
  measure(source);
  addLevel(source, 0.0);
}

void ReferenceMesh::measure(const MeshView& source) {
  for (const glm::vec3& position : source.positions) box.add(position);
  for (std::size_t i = 0; i < source.weights.size(); ++i) {
    if (source.weights[i] > 0.0F) joint_boxes[source.joints[i]].add(source.positions[i / source.influences]);
  }
  for (std::size_t i = 0; i < source.morph_positions.size(); ++i) {
    double& reach = morph_reaches[i / source.positions.size()];
    reach = std::max(reach, double{glm::length(source.morph_positions[i])});
  }
}

void ReferenceMesh::addLevels(const MyrAsset* asset, std::uint32_t index) {
  constexpr double kErrorStep = 1.05;
  const double diagonal = glm::distance(box.min, box.max);
  std::uint64_t last_triangles = triangles;
  MyrCutDesc desc{.struct_size = sizeof desc, .mesh = index, .max_error = 1.0e-7 * diagonal};
  for (; desc.max_error < diagonal; desc.max_error *= kErrorStep) {
    const auto size = get<MyrCutInfo>(myrMeasureCut, asset, &desc);
    if (size.triangles == 0 || 2 * size.triangles > last_triangles) continue;
    last_triangles = size.triangles;
    const myriad::Cut cut(get<MyrCut*>(myrExtractCut, asset, &desc));
    addLevel(MeshView(get<MyrTriangleMesh>(myrGetCutMesh, cut.get())), size.error);
  }
}

void ReferenceMesh::addLevel(const MeshView& from, double error) {
  const Part blank = addVertices(from);
  std::vector<std::vector<std::uint32_t>> shares = cells_.share(from, error);
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    // A cut is not evenly coarser, and a chunk has no use for a level that saves it little.
    if (!chunks[i].empty() && 4 * shares[i].size() >= 3 * chunks[i].back().triangles) continue;
    chunks[i].push_back(addTriangles(from, std::move(shares[i]), blank));
    chunks[i].back().error = error;
  }
  if (bytes.size() / sizeof(std::uint32_t) > std::numeric_limits<std::uint32_t>::max()) {
    throw Failure("it has too many triangles to draw as ordinary meshes");
  }
}

ReferenceMesh::Part ReferenceMesh::addVertices(const MeshView& from) {
  std::vector<ReferenceVertex> vertices(from.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i] = {positionOf(from, i), from.normals[i], from.colors.empty() ? glm::u8vec4(255) : from.colors[i]};
  }
  Part blank{
      .streams = {appendStream(bytes, vertices), appendStream(bytes, mappedVerticesOf(from)),
                  appendStream(bytes, skinnedVerticesOf(from)), appendStream(bytes, moreUvsOf(from, materials_))},
      .deformation = {.influences = from.influences,
                      .morph_count = from.morph_count,
                      .vertex_count = static_cast<std::uint32_t>(vertices.size()),
                      .first_change = static_cast<std::uint32_t>(morphs.size()),
                      .dual_joints = from.dual_joints}};
  for (std::size_t i = 0; i < from.morph_positions.size(); ++i) {
    morphs.push_back({{from.morph_positions[i], 0.0F},
                      {from.morph_normals.empty() ? glm::vec3(0.0F) : from.morph_normals[i], 0.0F}});
  }
  return blank;
}

ReferenceMesh::Level ReferenceMesh::addTriangles(const MeshView& from, std::vector<std::uint32_t> chosen,
                                                 const Part& blank) {
  std::ranges::stable_sort(chosen, {}, [&](std::uint32_t triangle) { return from.materials[triangle]; });
  Level level{.triangles = chosen.size()};
  for (const std::uint32_t triangle : chosen) {
    const std::uint32_t material = from.materials[triangle];
    if (level.parts.empty() || level.parts.back().material != material) {
      level.parts.push_back(blank);
      level.parts.back().material = material;
      level.parts.back().first_index = static_cast<std::uint32_t>(bytes.size() / sizeof(std::uint32_t));
    }
    Part& part = level.parts.back();
    part.index_count += 3;
    appendBytes(bytes, from.triangles.subspan(triangle, 1));
    for (int corner = 0; corner < 3; ++corner) level.box.add(positionOf(from, from.triangles[triangle][corner]));
  }
  return level;
}

glm::vec3 ReferenceMesh::positionOf(const MeshView& from, std::size_t vertex) const {
  return glm::dvec3(from.positions[vertex]) + (from.origin - origin);
}

}  // namespace app
