#include "builder/quantize.h"

#include <algorithm>

#include "core/formatted.h"
#include "format/records.h"

namespace myr::builder {
namespace {

constexpr double kStepsPerMedianEdge = 16.0;
constexpr double kStepsPerDiagonal = 16384.0;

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

double chooseStep(const TriangleMesh& mesh, const glm::dvec3& size, double precision, const WarningSink& warn) {
  const double wanted = precision > 0.0
                            ? precision
                            : std::min(medianEdge(mesh) / kStepsPerMedianEdge, glm::length(size) / kStepsPerDiagonal);
  const double half_span = std::max({size.x, size.y, size.z}) / 2.0;
  const double finest = 2.0 * powerOfTwoAtMost(half_span / (format::kMaxCoordinate - 2));
  if (wanted >= finest) return powerOfTwoAtMost(wanted);
  warn(formatted("it is too large for a grid step of {:.3g}, and gets {:.3g}", wanted, finest));
  return finest;
}

void dropCollapsedTriangles(Patch& patch) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return patch.vertices[patch.indices[i + corner]].position; };
    if (at(0) == at(1) || at(1) == at(2) || at(2) == at(0)) continue;
    for (std::size_t corner = 0; corner < 3; ++corner) patch.indices[kept++] = patch.indices[i + corner];
  }
  patch.indices.resize(kept);
}

}  // namespace

QuantizedMesh quantizeMesh(const TriangleMesh& mesh, double precision, const WarningSink& warn) {
  BasicBox<double> bounds;
  for (const glm::vec3& position : mesh.positions) bounds.add(position);

  QuantizedMesh result;
  result.step = chooseStep(mesh, bounds.size(), precision, warn);
  // The origin is on the grid too, so coordinates that were round numbers stay so.
  result.origin = glm::round((mesh.origin + bounds.center()) / result.step) * result.step;
  result.attributes = layout::kAttributeNormal | (mesh.colors.empty() ? 0 : layout::kAttributeColor) |
                      (mesh.uvs.empty() ? 0 : layout::kAttributeUv);

  Patch& patch = result.patch;
  patch.vertices.resize(mesh.positions.size());
  for (std::size_t i = 0; i < patch.vertices.size(); ++i) {
    Vertex& vertex = patch.vertices[i];
    const glm::dvec3 exact = (glm::dvec3(mesh.positions[i]) + (mesh.origin - result.origin)) / result.step;
    vertex.position = glm::round(exact);
    vertex.normal = format::quantizeNormal(mesh.normals[i]);
    if (!mesh.colors.empty()) vertex.color = mesh.colors[i];
    if (!mesh.uvs.empty()) vertex.uv = format::quantizeUv(mesh.uvs[i]);
    result.snap_error = std::max(result.snap_error, static_cast<float>(glm::distance(exact, glm::round(exact))));
  }
  const auto clamped = std::ranges::count_if(
      mesh.uvs, [](const glm::vec2& uv) { return std::max(std::abs(uv.x), std::abs(uv.y)) > format::kMaxUv; });
  if (clamped > 0) warn(formatted("clamped {} UVs to within {} of zero", clamped, format::kMaxUv));

  patch.indices.reserve(mesh.triangles.size() * 3);
  for (const glm::uvec3& triangle : mesh.triangles) {
    patch.indices.insert(patch.indices.end(), {triangle.x, triangle.y, triangle.z});
  }
  patch.assignMaterials(mesh.materials);
  dropCollapsedTriangles(patch);
  patch.weld();
  return result;
}

}  // namespace myr::builder
