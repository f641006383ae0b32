// A point is inside if a ray from it passes more backs than fronts, whichever way it goes: the winding number, as in
// Jacobson, Kavan and Sorkine-Hornung, "Robust Inside-Outside Segmentation" (2013). A room has walls that face it, so
// what stands in one is outside.
#include "builder/enclosures.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <numbers>

#include "builder/patch.h"
#include "builder/raster.h"

namespace myr::builder {
namespace {

/// A part is inside if no more than a few of its rays say otherwise, since hulls have vents and gaps.
constexpr std::size_t kRaysAPart = 32;
constexpr std::size_t kMostEscapes = 2;
/// Triangles that each is tested against.
constexpr std::size_t kMostTestsToLeave = 1024;

/// Evenly spread, however many are taken.
glm::dvec3 evenDirection(std::size_t index) {
  const glm::dvec2 at = evenPoint(index);
  const double height = (2.0 * at.y) - 1.0;
  const double turn = 2.0 * std::numbers::pi * at.x;
  return {std::sqrt(1.0 - (height * height)) * glm::dvec2(std::cos(turn), std::sin(turn)), height};
}

/// Metres to where a ray from `triangle` last leaves another part; 0 unless it leaves more of those than it enters.
float distanceToLeave(const Source& source, std::span<const Survey> surveys, const SceneRays& rays,
                      const SceneRays::Placement& placement, std::uint32_t triangle, const glm::dvec3& way) {
  const TriangleMesh& mesh = source.meshes[placement.mesh];
  const Survey& survey = surveys[placement.mesh];
  const auto pieceOf = [&](std::uint32_t each) { return survey.sheets[survey.sheet_of[mesh.triangles[each].x]].piece; };
  const glm::uvec3 corners = mesh.triangles[triangle];
  const glm::vec3 middle = centroid({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]});
  int depth = 0;
  float furthest = 0.0F;
  rays.cast(placement.world_from_mesh * glm::dvec4(middle, 1.0), way, std::numeric_limits<float>::max(),
            kMostTestsToLeave, [&](const SceneRays::Hit& hit) {
              const TriangleMesh& other = source.meshes[hit.placement->mesh];
              if (hit.placement == &placement && pieceOf(hit.triangle) == pieceOf(triangle)) return;
              if (source.scene.materials[other.materials[hit.triangle]].alpha_mode != AlphaMode::kOpaque) return;
              const bool leaves =
                  glm::dot(hit.placement->normalOf(areaNormal(other, other.triangles[hit.triangle])), way) > 0.0;
              depth += leaves ? 1 : -1;
              if (leaves) furthest = std::max(furthest, hit.distance);
            });
  return depth > 0 ? furthest : 0.0F;
}

}  // namespace

std::vector<float> measureEnclosures(const Source& source, std::span<const Survey> surveys, const SceneRays& rays,
                                     std::span<const SceneRays::Placement* const> placements) {
  const TriangleMesh& mesh = source.meshes[placements.front()->mesh];
  const Survey& survey = surveys[placements.front()->mesh];
  const auto pieceOf = [&](std::size_t triangle) {
    return survey.sheets[survey.sheet_of[mesh.triangles[triangle].x]].piece;
  };
  // Up to kRaysAPart triangles of each piece, spread through it.
  std::vector<std::size_t> counts(survey.sheets.size());
  for (const Sheet& sheet : survey.sheets) counts[sheet.piece] += sheet.triangles;
  std::vector<std::size_t> passed(counts.size());
  std::vector<std::vector<std::uint32_t>> starts(counts.size());
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::uint32_t piece = pieceOf(i);
    if (passed[piece]++ * kRaysAPart >= starts[piece].size() * counts[piece]) starts[piece].push_back(i);
  }

  std::vector<float> widths(starts.size());
  tbb::parallel_for(std::size_t{0}, starts.size(), [&](std::size_t piece) {
    if (starts[piece].empty()) return;
    std::size_t escapes = 0;
    double width = 0.0;
    for (std::size_t i = 0; i < kRaysAPart; ++i) {
      const SceneRays::Placement& placement = *placements[i * placements.size() / kRaysAPart];
      const float distance =
          distanceToLeave(source, surveys, rays, placement, starts[piece][i % starts[piece].size()], evenDirection(i));
      if (distance == 0.0F && ++escapes > kMostEscapes) return;
      width = std::max(width, distance / placement.scale);
    }
    widths[piece] = static_cast<float>(width);
  });
  return widths;
}

}  // namespace myr::builder
