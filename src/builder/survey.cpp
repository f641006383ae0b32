#include "builder/survey.h"

#include <tbb/parallel_invoke.h>

#include <utility>

#include "builder/back_to_back.h"
#include "builder/patch.h"
#include "core/disjoint_sets.h"
#include "core/sweeps.h"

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
  const auto pointsAt = [&](std::size_t i) { return pointsOf(mesh.triangles[i], survey.points); };
  sweepTriangles(mesh.triangles.size(), pointsAt, [&](std::size_t i, const glm::uvec3& points, SweepTurn turn) {
    const std::uint64_t side = (survey.faceFlags(i) & format::kReverseFace) != 0 ? sums.size() : 0;
    const glm::uvec3 hashes(hashOf(side + points.x), hashOf(side + points.y), hashOf(side + points.z));
    if (turn.has(points.x)) sums[points.x] ^= hashes.y ^ hashes.z;
    if (turn.has(points.y)) sums[points.y] ^= hashes.z ^ hashes.x;
    if (turn.has(points.z)) sums[points.z] ^= hashes.x ^ hashes.y;
  });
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
      if (other != kNone && other != i && glm::dot(mesh.normals[i], mesh.normals[other]) > kSmooth) sets.join(other, i);
    }
  }
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (sets.find(i) == i) numbers[i] = count++;
  }
  for (std::uint32_t i = 0; i < points.size(); ++i) numbers[i] = numbers[sets.find(i)];
  return numbers;
}

/// Over some triangles of one sheet.
struct SheetSums {
  std::uint32_t sheet = 0;
  std::uint32_t triangles = 0;
  double area = 0.0;
  double volume = 0.0;  ///< Of the cones from the mesh's first vertex, times three.
  glm::dvec3 normal{0.0};

  void add(const SheetSums& other) {
    triangles += other.triangles;
    area += other.area;
    volume += other.volume;
    normal += other.normal;
  }
};

std::vector<SheetSums> sumUpSheets(const TriangleMesh& mesh, std::span<const std::uint32_t> sheet_of) {
  constexpr std::size_t kRun = 16384;
  constexpr std::size_t kRunsAtOnce = 64;
  std::vector<SheetSums> sums(std::ranges::max(sheet_of) + std::size_t{1});
  for (std::span rest(mesh.triangles); !rest.empty();) {
    const std::span some = rest.first(std::min(rest.size(), kRunsAtOnce * kRun));
    rest = rest.subspan(some.size());
    std::vector<std::vector<SheetSums>> runs(divideRoundingUp(some.size(), kRun));
    forRuns(some.size(), kRun, [&](std::size_t first, std::size_t end) {
      std::vector<SheetSums> run;
      for (const glm::uvec3& corners : some.subspan(first, end - first)) {
        if (run.empty() || run.back().sheet != sheet_of[corners.x]) run.push_back({.sheet = sheet_of[corners.x]});
        const glm::dvec3 normal = areaNormal(mesh, corners) / 2.0;
        const glm::dvec3 offset = glm::dvec3(mesh.positions[corners.x]) - glm::dvec3(mesh.positions[0]);
        run.back().add(
            {.triangles = 1, .area = glm::length(normal), .volume = glm::dot(normal, offset), .normal = normal});
      }
      runs[first / kRun] = std::move(run);
    });
    for (const std::vector<SheetSums>& run : runs) {
      for (const SheetSums& each : run) sums[each.sheet].add(each);
    }
  }
  return sums;
}

void describeSheets(std::span<const SheetSums> sums, Survey& survey) {
  survey.sheets.resize(sums.size());
  DisjointSets pieces(survey.sheets.size());
  for (std::size_t i = 0; i < survey.points.size(); ++i) {
    if (survey.points[i] != i) pieces.join(survey.sheet_of[i], survey.sheet_of[survey.points[i]]);
  }
  std::vector<double> volumes(survey.sheets.size());
  for (std::uint32_t i = 0; i < sums.size(); ++i) volumes[pieces.find(i)] += sums[i].volume;
  for (std::size_t i = 0; i < survey.points.size(); ++i) {
    if (survey.on_border[i]) volumes[pieces.find(survey.sheet_of[i])] = 0.0;
  }
  for (std::uint32_t i = 0; i < volumes.size(); ++i) {
    survey.sheets[i].area = sums[i].area;
    survey.sheets[i].triangles = sums[i].triangles;
    survey.sheets[i].is_flat = glm::length(sums[i].normal) >= kFlatNormal * sums[i].area;
    survey.sheets[i].piece = pieces.find(i);
    survey.sheets[i].is_on_solid = volumes[pieces.find(i)] > 0.0;
  }
}

}  // namespace

Survey::Survey(const TriangleMesh& mesh, std::span<const Material> materials, bool is_plant) {
  if (is_plant) {
    points = findPoints(mesh.positions);
    return;
  }
  std::vector<SheetSums> sums;
  const auto surveySides = [&] {
    faces = findBackToBack(mesh, materials, points);
    on_border = findBorder(mesh, *this);
  };
  const auto surveySheets = [&] {
    sheet_of = findSheets(mesh, points);
    sums = sumUpSheets(mesh, sheet_of);
  };
  tbb::parallel_invoke(
      [&] {
        points = findPoints(mesh.positions);
        tbb::parallel_invoke(surveySides, surveySheets);
        describeSheets(sums, *this);
      },
      [&] {
        if (mesh.deformation.empty()) abutments = findAbutments(mesh);
      });
}

}  // namespace myr::builder
