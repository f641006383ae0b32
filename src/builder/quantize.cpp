#include "builder/quantize.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/error.h"
#include "format/records.h"

namespace myr::builder {
namespace {

constexpr double kStepsPerMedianEdge = 16.0;
constexpr double kStepsPerDiagonal = 16384.0;
constexpr int kMostRefinements = 3;

double powerOfTwoAtMost(double value) { return std::ldexp(1.0, std::ilogb(value)); }

double medianEdge(const TriangleMesh& mesh) {
  std::vector<float> lengths;
  lengths.reserve(mesh.triangles.size() * 3);
  for (const glm::uvec3& triangle : mesh.triangles) {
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

QuantizedMesh snapToGrid(const TriangleMesh& mesh, const BasicBox<double>& bounds, double step) {
  QuantizedMesh result{.step = step};
  // The origin is on the grid too, so coordinates that were round numbers stay so.
  result.origin = glm::round((mesh.origin + bounds.center()) / result.step) * result.step;
  result.attributes = layout::kAttributeNormal | (mesh.colors.empty() ? 0 : layout::kAttributeColor) |
                      (mesh.uvs.empty() ? 0 : layout::kAttributeUv) |
                      (mesh.second_uvs.empty() ? 0 : layout::kAttributeSecondUv) |
                      (mesh.tangents.empty() ? 0 : layout::kAttributeTangent) |
                      (mesh.deformation.empty() ? 0 : layout::kAttributeDeformation);

  Patch& patch = result.patch;
  patch.vertices.resize(mesh.positions.size());
  for (std::size_t i = 0; i < patch.vertices.size(); ++i) {
    Vertex& vertex = patch.vertices[i];
    const glm::dvec3 exact = (glm::dvec3(mesh.positions[i]) + (mesh.origin - result.origin)) / result.step;
    vertex.position = glm::round(exact);
    vertex.normal = format::quantizeNormal(mesh.normals[i]);
    if (!mesh.colors.empty()) vertex.color = mesh.colors[i];
    if (!mesh.uvs.empty()) vertex.uv = format::quantizeUv(mesh.uvs[i]);
    if (!mesh.second_uvs.empty()) vertex.second_uv = format::quantizeUv(mesh.second_uvs[i]);
    if (!mesh.tangents.empty()) vertex.tangent = format::quantizeTangent(mesh.tangents[i], vertex.normal);
    result.snap_error = std::max(result.snap_error, static_cast<float>(glm::distance(exact, glm::round(exact))));
  }
  result.deformations = DeformationTable(mesh.deformation, step, patch.vertices);

  patch.indices.reserve(mesh.triangles.size() * 3);
  for (const glm::uvec3& triangle : mesh.triangles) {
    patch.indices.insert(patch.indices.end(), {triangle.x, triangle.y, triangle.z});
  }
  patch.assignMaterials(mesh.materials);
  result.lost_triangles = dropCollapsedTriangles(patch, result.deformations);
  patch.weld();
  result.has_pieces = result.deformations.makesPiecesOf(patch);
  return result;
}

}  // namespace

QuantizedMesh quantizeMesh(const TriangleMesh& mesh, double precision, const WarningSink& warn) {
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
  if (wanted < finest) warn(formatted("it is too large for a grid step of {:.3g}, and gets {:.3g}", wanted, finest));

  QuantizedMesh result = snapToGrid(mesh, bounds, powerOfTwoAtMost(std::max(wanted, finest)));
  for (int i = 0; i < kMostRefinements && precision == 0.0 && result.lost_triangles > 0 && result.step > finest; ++i) {
    result = snapToGrid(mesh, bounds, std::max(result.step / 4.0, finest));
  }
  if (result.lost_triangles > 0) {
    warn(formatted("{} triangles are thinner than its grid step of {:.3g}, and vanish; a finer precision keeps them",
                   result.lost_triangles, result.step));
  }
  const auto isFar = [](const glm::vec2& uv) { return std::max(std::abs(uv.x), std::abs(uv.y)) > format::kMaxUv; };
  const auto clamped = std::ranges::count_if(mesh.uvs, isFar) + std::ranges::count_if(mesh.second_uvs, isFar);
  if (clamped > 0) warn(formatted("clamped {} UVs to within {} of zero", clamped, format::kMaxUv));
  return result;
}

}  // namespace myr::builder
