#include "builder/quantize.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "core/error.h"
#include "format/records.h"

namespace myr::builder {
namespace {

constexpr double kStepsPerMedianEdge = 16.0;
constexpr double kStepsPerDiagonal = 16384.0;
constexpr int kMostRefinements = 3;
constexpr std::size_t kEdgeSamples = 16384;

double powerOfTwoAtMost(double value) { return std::ldexp(1.0, std::ilogb(value)); }

double medianEdge(const TriangleMesh& mesh) {
  std::vector<float> lengths;
  for (std::size_t i = 0; i < mesh.triangles.size(); i += (mesh.triangles.size() / kEdgeSamples) | 1U) {
    const glm::uvec3 triangle = mesh.triangles[i];
    for (int corner = 0; corner < 3; ++corner) {
      const glm::dvec3 from = mesh.positions[triangle[corner]];
      const glm::dvec3 to = mesh.positions[triangle[(corner + 1) % 3]];
      lengths.push_back(static_cast<float>(glm::distance(from, to)));
    }
  }
  const auto middle = lengths.begin() + (std::ssize(lengths) / 2);
  std::ranges::nth_element(lengths, middle);
  return *middle;
}

/// Returns how many of them were long, and shared their length with no triangle that is kept: parts that vanish.
std::size_t dropCollapsedTriangles(Patch& patch, const DeformationTable& deformations) {
  using Edge = std::array<int, 6>;
  const auto edgeOf = [](glm::ivec3 a, glm::ivec3 b) {
    return std::min(Edge{a.x, a.y, a.z, b.x, b.y, b.z}, Edge{b.x, b.y, b.z, a.x, a.y, a.z});
  };
  const auto at = [&](std::size_t corner) { return patch.vertices[patch.indices[corner]].position; };
  const auto apart = [&](std::size_t a, std::size_t b) {
    return !deformations.isOnePoint(patch.vertices[patch.indices[a]], patch.vertices[patch.indices[b]]);
  };
  std::multiset<Edge> lost;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    if (apart(i, i + 1) && apart(i + 1, i + 2) && apart(i + 2, i)) {
      for (std::size_t corner = 0; corner < 3; ++corner) patch.indices[kept++] = patch.indices[i + corner];
    } else if (const glm::ivec3 end = at(i) == at(i + 1) ? at(i + 2) : at(i + 1);
               glm::distance(glm::vec3(at(i)), glm::vec3(end)) > 4.0F) {
      lost.insert(edgeOf(at(i), end));
    }
  }
  patch.indices.resize(kept);
  for (std::size_t i = 0; i < kept && !lost.empty(); ++i) lost.erase(edgeOf(at(i), at(i % 3 == 2 ? i - 2 : i + 1)));
  return lost.size();
}

Grid gridOf(const TriangleMesh& mesh, double step, double finest_step) {
  BasicBox<double> bounds;
  for (const glm::vec3& position : mesh.positions) bounds.add(position);
  // The origin is on the grid too, so coordinates that were round numbers stay so.
  Grid grid{
      .origin = glm::round((mesh.origin + bounds.center()) / step) * step, .step = step, .finest_step = finest_step};
  grid.bounds = {grid.snap(mesh, bounds.min), grid.snap(mesh, bounds.max)};
  return grid;
}

/// Vertex i of the result is vertex `chosen[i]` of the mesh. It has no triangles yet.
template <typename Chosen>
QuantizedMesh snapVertices(const TriangleMesh& mesh, const MeshUvs& uvs, const Grid& grid, const Chosen& chosen) {
  QuantizedMesh result{.origin = grid.origin, .step = grid.step, .bounds = grid.bounds, .uvs = &uvs};
  result.attributes = layout::kAttributeNormal | (mesh.colors.empty() ? 0 : layout::kAttributeColor) |
                      uvs.attributes() | (mesh.tangents.empty() ? 0 : layout::kAttributeTangent) |
                      (mesh.deformation.empty() ? 0 : layout::kAttributeDeformation);
  result.patch.vertices.reserve(chosen.size());
  for (const std::size_t i : chosen) {
    Vertex& vertex = result.patch.vertices.emplace_back();
    vertex.position = grid.snap(mesh, mesh.positions[i]);
    vertex.normal = format::quantizeNormal(mesh.normals[i]);
    if (!mesh.colors.empty()) vertex.color = mesh.colors[i];
    uvs.fill(vertex, i);
    if (!mesh.tangents.empty()) vertex.tangent = format::quantizeTangent(mesh.tangents[i], vertex.normal);
    const double moved = glm::distance(grid.place(mesh, mesh.positions[i]), glm::dvec3(vertex.position));
    result.snap_error = std::max(result.snap_error, static_cast<float>(moved));
  }
  return result;
}

void cleanTriangles(QuantizedMesh& mesh, std::span<const std::uint32_t> materials) {
  mesh.patch.assignMaterials(materials);
  mesh.lost_triangles = dropCollapsedTriangles(mesh.patch, mesh.deformations);
  mesh.patch.weld();
  mesh.has_pieces = mesh.deformations.makesPiecesOf(mesh.patch);
}

QuantizedMesh snapToGrid(const TriangleMesh& mesh, const MeshUvs& uvs, const Grid& grid) {
  QuantizedMesh result = snapVertices(mesh, uvs, grid, std::views::iota(std::size_t{0}, mesh.positions.size()));
  result.deformations = DeformationTable(mesh.deformation, grid.step, result.patch.vertices);
  std::vector<std::uint32_t>& indices = result.patch.indices;
  indices.reserve(mesh.triangles.size() * 3);
  for (const glm::uvec3& triangle : mesh.triangles) indices.insert(indices.end(), {triangle.x, triangle.y, triangle.z});
  cleanTriangles(result, mesh.materials);
  return result;
}

}  // namespace

Grid chooseGrid(const TriangleMesh& mesh, double precision, const WarningSink& warn) {
  BasicBox<double> bounds;
  for (const glm::vec3& position : mesh.positions) bounds.add(position);
  // A morph target's changes are rounded to the same grid, and must fit it as positions do.
  glm::dvec3 size = bounds.size();
  for (const glm::dvec3 change : mesh.deformation.morph_positions) size = glm::max(size, glm::abs(change));
  checkData(size != glm::dvec3(0.0), "all its vertices lie in one place");
  const double wanted = precision > 0.0
                            ? precision
                            : std::min(medianEdge(mesh) / kStepsPerMedianEdge, glm::length(size) / kStepsPerDiagonal);
  const double finest = 2.0 * powerOfTwoAtMost(std::max({size.x, size.y, size.z}) / 2.0 / (format::kMaxCoordinate - 2));
  if (wanted < finest) {
    warn(
        formatted("it is too large for a grid step of {:.3g} in its own units, and gets {:.3g}, so smaller triangles "
                  "vanish; split it, or remove any stray vertex",
                  wanted, finest));
  }
  return gridOf(mesh, powerOfTwoAtMost(std::max(wanted, finest)), finest);
}

QuantizedMesh quantizePart(const TriangleMesh& mesh, const MeshUvs& uvs, const Grid& grid,
                           std::span<const std::uint32_t> triangles) {
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> materials;
  for (const std::uint32_t i : triangles) {
    corners.insert(corners.end(), {mesh.triangles[i].x, mesh.triangles[i].y, mesh.triangles[i].z});
    materials.push_back(mesh.materials[i]);
  }
  std::vector<std::uint32_t> indices(corners.size());
  std::vector<std::uint32_t> chosen(meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(), corners.data(),
                                                                corners.size(), sizeof(std::uint32_t)));
  for (std::size_t i = 0; i < corners.size(); ++i) chosen[indices[i]] = corners[i];
  QuantizedMesh result = snapVertices(mesh, uvs, grid, chosen);
  result.patch.indices = std::move(indices);
  cleanTriangles(result, materials);
  return result;
}

void warnOfLosses(const Grid& grid, const QuantizedMesh& quantized, const WarningSink& warn) {
  if (quantized.lost_triangles > 0) {
    warn(formatted(
        "{} triangles are long, but thinner than its grid step of {:.3g} in its own units, and vanish; {}",
        quantized.lost_triangles, quantized.step,
        quantized.step > grid.finest_step ? "a finer precision keeps them" : "it is too large for a finer one"));
  }
}

QuantizedMesh quantizeMesh(const TriangleMesh& mesh, const MeshUvs& uvs, double precision, const WarningSink& warn) {
  const Grid grid = chooseGrid(mesh, precision, warn);
  QuantizedMesh result = snapToGrid(mesh, uvs, grid);
  for (int i = 0;
       i < kMostRefinements && precision == 0.0 && result.lost_triangles > 0 && result.step > grid.finest_step; ++i) {
    result = snapToGrid(mesh, uvs, gridOf(mesh, std::max(result.step / 4.0, grid.finest_step), grid.finest_step));
  }
  warnOfLosses(grid, result, warn);
  return result;
}

}  // namespace myr::builder
