#include "builder/survey.h"

#include <utility>

#include "builder/back_to_back.h"
#include "builder/patch.h"
#include "core/disjoint_sets.h"

namespace myr::builder {
namespace {

/// The cosine of the sharpest turn of normals within a sheet.
constexpr float kSmooth = 0.5F;
/// The length of a flat sheet's mean normal, at least.
constexpr double kFlatNormal = 1.0 - 1.0e-7;

/// Around a point inside a surface, each neighbour is in two triangles, so the neighbours' hashes cancel out. That
/// needs no table of edges, which for a large scan would outweigh the mesh.
std::vector<bool> findBorder(const TriangleMesh& mesh, const Survey& survey) {
  const auto hashOf = [](std::uint64_t key) {
    key = (key + 1) * 0x9E3779B97F4A7C15U;
    return static_cast<std::uint32_t>(((key ^ (key >> 32U)) * 0x9E3779B97F4A7C15U) >> 32U);
  };
  std::vector<std::uint32_t> sums(survey.points.size());
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::uint64_t side = (survey.faceFlags(i) & format::kReverseFace) != 0 ? sums.size() : 0;
    const glm::uvec3 corners = mesh.triangles[i];
    const std::array points{survey.points[corners.x], survey.points[corners.y], survey.points[corners.z]};
    const std::array hashes{hashOf(side + points[0]), hashOf(side + points[1]), hashOf(side + points[2])};
    for (std::size_t j = 0; j < 3; ++j) sums[points[j]] ^= hashes[(j + 1) % 3] ^ hashes[(j + 2) % 3];
  }
  return {sums.begin(), sums.end()};
}

/// For each vertex; they count from 0.
std::vector<std::uint32_t> findSheets(const TriangleMesh& mesh, std::span<const std::uint32_t> points) {
  DisjointSets sets(points.size());
  for (const glm::uvec3& corners : mesh.triangles) {
    sets.join(corners.x, corners.y);
    sets.join(corners.x, corners.z);
  }
  std::vector<std::uint32_t> numbers(points.size(), kNone);  // at first, the latest vertex at each point
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    for (const std::uint32_t other : {points[i], std::exchange(numbers[points[i]], i)}) {
      if (other != kNone && glm::dot(mesh.normals[i], mesh.normals[other]) > kSmooth) sets.join(other, i);
    }
  }
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (sets.find(i) == i) numbers[i] = count++;
  }
  for (std::uint32_t i = 0; i < points.size(); ++i) numbers[i] = numbers[sets.find(i)];
  return numbers;
}

std::vector<Sheet> measureSheets(const TriangleMesh& mesh, std::span<const std::uint32_t> sheet_of) {
  std::vector<Sheet> sheets(std::ranges::max(sheet_of) + std::size_t{1});
  std::vector<glm::dvec3> normals(sheets.size(), glm::dvec3(0.0));
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::dvec3 normal = areaNormal(mesh, corners) / 2.0;
    normals[sheet_of[corners.x]] += normal;
    sheets[sheet_of[corners.x]].area += glm::length(normal);
    ++sheets[sheet_of[corners.x]].triangles;
  }
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    sheets[i].is_flat = glm::length(normals[i]) >= kFlatNormal * sheets[i].area;
  }
  return sheets;
}

void findSolids(const TriangleMesh& mesh, Survey& survey) {
  DisjointSets pieces(survey.sheets.size());
  for (std::size_t i = 0; i < survey.points.size(); ++i)
    pieces.join(survey.sheet_of[i], survey.sheet_of[survey.points[i]]);
  std::vector<double> volumes(survey.sheets.size());
  for (const glm::uvec3& corners : mesh.triangles) {
    volumes[pieces.find(survey.sheet_of[corners.x])] +=
        glm::dot(areaNormal(mesh, corners), glm::dvec3(mesh.positions[corners.x]) - glm::dvec3(mesh.positions[0]));
  }
  for (std::size_t i = 0; i < survey.points.size(); ++i) {
    if (survey.on_border[i]) volumes[pieces.find(survey.sheet_of[i])] = 0.0;
  }
  for (std::uint32_t i = 0; i < volumes.size(); ++i) {
    survey.sheets[i].piece = pieces.find(i);
    survey.sheets[i].is_on_solid = volumes[pieces.find(i)] > 0.0;
  }
}

}  // namespace

Survey::Survey(const TriangleMesh& mesh, std::span<const Material> materials, bool is_plant)
    : points(findPoints(mesh.positions)) {
  if (is_plant) return;
  faces = findBackToBack(mesh, materials, points);
  on_border = findBorder(mesh, *this);
  sheet_of = findSheets(mesh, points);
  sheets = measureSheets(mesh, sheet_of);
  findSolids(mesh, *this);
  if (mesh.deformation.empty()) abutments = findAbutments(mesh);
}

}  // namespace myr::builder
