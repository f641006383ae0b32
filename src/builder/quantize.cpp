#include "builder/quantize.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace myr::builder {
namespace {

void dropCollapsedTriangles(Patch& patch, const DeformationTable& deformations) {
  const auto apart = [&](std::size_t a, std::size_t b) {
    return !deformations.isOnePoint(patch.vertices[patch.indices[a]], patch.vertices[patch.indices[b]]);
  };
  std::size_t kept = 0;
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    if (!apart(i, i + 1) || !apart(i + 1, i + 2) || !apart(i + 2, i)) continue;
    for (std::size_t corner = 0; corner < 3; ++corner) patch.indices[kept++] = patch.indices[i + corner];
  }
  patch.indices.resize(kept);
}

void describeLayer(const Sheet& sheet, double step, Vertex& vertex) {
  if (sheet.layer_gap == Sheet::kNoGap) return;
  vertex.ranks = sheet.ranks;
  vertex.gap = static_cast<std::uint8_t>(
      std::clamp(std::log2(sheet.layer_gap / step) + Vertex::kGapBias, 1.0, 2.0 * Vertex::kGapBias));
  if (sheet.is_covered) vertex.flags |= format::kCoveredVertex;
  if (sheet.is_overlay) vertex.flags |= format::kOverlayVertex;
}

/// Vertex i of the result is vertex `chosen[i]` of the mesh. It has no triangles yet.
template <typename Chosen>
QuantizedMesh snapVertices(const Quantizer& from, const Chosen& chosen) {
  const TriangleMesh& mesh = *from.mesh;
  const Survey& survey = *from.survey;
  const Grid& grid = *from.grid;
  QuantizedMesh result{.origin = grid.origin(), .step = grid.step(), .bounds = grid.bounds(), .uvs = from.uvs};
  result.attributes = layout::kAttributeNormal | (mesh.colors.empty() ? 0 : layout::kAttributeColor) |
                      from.uvs->attributes() | (mesh.tangents.empty() ? 0 : layout::kAttributeTangent) |
                      (mesh.deformation.empty() ? 0 : layout::kAttributeDeformation);
  for (const Abutment& each : survey.abutments) {
    const glm::dvec3 point = grid.place(0) + ((each.point - glm::dvec3(mesh.positions[0])) / grid.step());
    result.abutments.push_back({point, each.normal, each.slack / grid.step(), each.width / grid.step()});
  }
  result.patch.vertices.reserve(chosen.size());
  for (const std::size_t i : chosen) {
    Vertex& vertex = result.patch.vertices.emplace_back();
    vertex.position = grid.snap(i);
    vertex.normal = format::quantizeNormal(mesh.normals[i]);
    if (!mesh.colors.empty()) vertex.color = mesh.colors[i];
    from.uvs->fill(vertex, i);
    if (!mesh.tangents.empty()) vertex.tangent = format::quantizeTangent(mesh.tangents[i], vertex.normal);
    if (!survey.sheets.empty()) {
      if (survey.on_border[survey.points[i]]) vertex.flags = format::kBorderVertex;
      describeLayer(survey.sheets[survey.sheet_of[i]], grid.step(), vertex);
    }
    const double moved = glm::distance(grid.place(i), glm::dvec3(vertex.position));
    result.snap_error = std::max(result.snap_error, static_cast<float>(moved));
  }
  return result;
}

/// Two faces that lie back to back may share their vertices, whose normals then suit only one. A two-sided material
/// turns them round for whichever side is seen, and so must a face that now has one side.
void turnNormalsOutward(Patch& patch) {
  std::vector<float> agreement(patch.vertices.size());
  for (std::size_t i = 0; i < patch.indices.size(); ++i) {
    const Vertex& vertex = patch.vertices[patch.indices[i]];
    if ((vertex.flags & format::kOneSidedFace) == 0) continue;
    agreement[patch.indices[i]] += glm::dot(format::dequantizeNormal(vertex.normal), normalOf(patch.triangle(i / 3)));
  }
  for (std::size_t i = 0; i < agreement.size(); ++i) {
    if (agreement[i] >= 0.0F) continue;
    Vertex& vertex = patch.vertices[i];
    const glm::vec4 tangent = format::dequantizeTangent(vertex.tangent, vertex.normal);
    vertex.normal = format::quantizeNormal(-format::dequantizeNormal(vertex.normal));
    vertex.tangent = format::quantizeTangent(-tangent, vertex.normal);
  }
}

/// The patch of `result` has these triangles of the mesh.
template <typename Triangles>
void cleanTriangles(const Quantizer& from, const Triangles& triangles, QuantizedMesh& result) {
  std::vector<std::uint32_t> faces;
  faces.reserve(triangles.size());
  for (const std::size_t i : triangles) {
    faces.push_back(Vertex{.material = from.mesh->materials[i], .flags = from.survey->faceFlags(i)}.face());
  }
  result.patch.assignFaces(faces);
  if (!from.survey->faces.empty()) turnNormalsOutward(result.patch);
  dropCollapsedTriangles(result.patch, result.deformations);
  result.patch.weld();
  result.has_pieces = result.deformations.makesPiecesOf(result.patch);
}

}  // namespace

QuantizedMesh Quantizer::whole() const {
  QuantizedMesh result = snapVertices(*this, std::views::iota(std::size_t{0}, mesh->positions.size()));
  result.deformations = DeformationTable(mesh->deformation, grid->step(), result.patch.vertices);
  std::vector<std::uint32_t>& indices = result.patch.indices;
  indices.reserve(mesh->triangles.size() * 3);
  for (const glm::uvec3& triangle : mesh->triangles)
    indices.insert(indices.end(), {triangle.x, triangle.y, triangle.z});
  cleanTriangles(*this, std::views::iota(std::size_t{0}, mesh->triangles.size()), result);
  return result;
}

QuantizedMesh Quantizer::part(std::span<const std::uint32_t> triangles) const {
  // A hash table, in which vertices with close numbers share a line of the cache.
  constexpr std::size_t kLine = 16;
  std::vector<std::uint32_t> slots(
      std::bit_ceil(std::max<std::size_t>(4 * triangles.size(), 2 * kLine)));  // a number, plus one
  std::vector<std::uint32_t> chosen;
  std::vector<std::uint32_t> indices;
  indices.reserve(3 * triangles.size());
  for (const std::uint32_t i : triangles) {
    const glm::uvec3 corners = mesh->triangles[i];
    for (const std::uint32_t vertex : {corners.x, corners.y, corners.z}) {
      std::size_t at = ((((vertex / kLine) * 0x9E3779B97F4A7C15U) >> 32U) + (vertex % kLine)) & (slots.size() - 1);
      while (slots[at] != 0 && chosen[slots[at] - 1] != vertex) at = (at + kLine + 1) & (slots.size() - 1);
      if (slots[at] == 0) {
        chosen.push_back(vertex);
        slots[at] = static_cast<std::uint32_t>(chosen.size());
      }
      indices.push_back(slots[at] - 1);
    }
  }
  QuantizedMesh result = snapVertices(*this, chosen);
  result.patch.indices = std::move(indices);
  cleanTriangles(*this, triangles, result);
  return result;
}

}  // namespace myr::builder
