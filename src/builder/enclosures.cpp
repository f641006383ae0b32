// A point is inside if a ray from it passes more backs than fronts, whichever way it goes: the winding number, as in
// Jacobson, Kavan and Sorkine-Hornung, "Robust Inside-Outside Segmentation" (2013). Faces that are drawn from behind
// have no inside, so a ray must pass an odd number of those. They may be a room, where a part that was sunk would
// vanish into the wall behind it, so they must leave next to no way in. For the same reason one vertex is enough to
// call a part outside: an eye shows only a little of itself.
#include "builder/enclosures.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <numbers>

#include "builder/raster.h"
#include "format/cluster.h"

namespace myr::builder {
namespace {

/// From each part at each of its placements: one from each vertex, or from an even choice of them.
constexpr std::size_t kLeastRaysAPart = 32;
constexpr std::size_t kMostRaysAPart = 1024;
/// A mesh that is placed more often is taken to be outside somewhere.
constexpr std::size_t kMostPlacements = 64;
/// Triangles that each ray is tested against.
constexpr std::size_t kMostTestsToLeave = 1024;

/// From a vertex, once one of its rays has got away.
constexpr std::size_t kRaysToRetest = 16;
/// Of the rays from inside: those that pass the back of an open hull, or those that pass any hull.
constexpr float kLeastBacks = 0.66F;
constexpr float kLeastWalls = 0.93F;
/// A hull that can be seen or gone into counts as this many times as wide, so that only a far view of it has a bias.
constexpr float kRoomWidths = 3.0F;

/// Where a ray last leaves another part.
struct Exit {
  float distance = 0.0F;  ///< Metres; 0 unless it is known to leave more than it enters.
  bool is_by_back = false;
};

struct Exits {
  void add(const Exit& exit) {
    ++rays;
    walls += exit.distance > 0.0F ? 1.0F : 0.0F;
    backs += exit.is_by_back ? 1.0F : 0.0F;
  }
  [[nodiscard]] bool areFromInside() const { return backs >= kLeastBacks * rays || walls >= kLeastWalls * rays; }

  float rays = 0.0F;
  float walls = 0.0F;
  float backs = 0.0F;
};

/// Evenly spread, however many are taken.
glm::dvec3 evenDirection(std::size_t index) {
  const glm::dvec2 at = evenPoint(index);
  const double height = (2.0 * at.y) - 1.0;
  const double turn = 2.0 * std::numbers::pi * at.x;
  return {std::sqrt(1.0 - (height * height)) * glm::dvec2(std::cos(turn), std::sin(turn)), height};
}

Exit findExit(const Source& source, std::span<const Survey> surveys, const SceneRays& rays,
              const SceneRays::Placement& placement, std::uint32_t vertex, const glm::dvec3& way) {
  int depth = 0;
  bool is_in_room = false;
  float furthest = 0.0F;
  float furthest_wall = 0.0F;
  const auto count = [&](const SceneRays::Hit& hit) {
    const TriangleMesh& mesh = source.meshes[hit.placement->mesh];
    const Survey& survey = surveys[hit.placement->mesh];
    const glm::uvec3 corners = mesh.triangles[hit.triangle];
    if (hit.placement == &placement && survey.pieceOf(corners.x) == survey.pieceOf(vertex)) return;
    const Material& material = source.scene.materials[mesh.materials[hit.triangle]];
    if (material.builtAlphaMode() != AlphaMode::kOpaque) return;
    const bool shows_back = material.isBuiltTwoSided() && (survey.faceFlags(hit.triangle) & format::kOneSidedFace) == 0;
    if (shows_back) {
      is_in_room = !is_in_room;
      furthest_wall = std::max(furthest_wall, hit.distance);
      return;
    }
    const bool leaves = glm::dot(hit.placement->normalOf(areaNormal(mesh, corners)), way) > 0.0;
    depth += leaves ? 1 : -1;
    if (leaves) furthest = std::max(furthest, hit.distance);
  };
  const glm::dvec3 from = placement.world_from_mesh * glm::dvec4(source.meshes[placement.mesh].positions[vertex], 1.0);
  const bool is_whole = rays.cast(from, way, std::numeric_limits<float>::max(), kMostTestsToLeave, count);
  if (is_whole && depth > 0) return {.distance = furthest, .is_by_back = true};
  return {.distance = is_whole && is_in_room ? furthest_wall : 0.0F};
}

/// `exit_by` takes the number of a direction.
template <typename ExitBy>
bool isMostlyInside(const ExitBy& exit_by) {
  Exits exits;
  for (std::size_t i = 0; i < kRaysToRetest; ++i) {
    exits.add(exit_by(i));
    if (exits.rays - exits.walls > (1.0F - kLeastBacks) * kRaysToRetest) return false;
  }
  return exits.areFromInside();
}

}  // namespace

std::vector<float> measureEnclosures(const Source& source, std::span<const Survey> surveys, const SceneRays& rays,
                                     std::uint32_t mesh) {
  const std::span placements = rays.placementsOf(mesh);
  const bool may_move_out = !source.scene.clips.empty() || !source.meshes[mesh].deformation.empty();
  if (placements.empty() || placements.size() > kMostPlacements || may_move_out) return {};
  const Survey& survey = surveys[mesh];
  std::vector<std::vector<std::uint32_t>> vertices(survey.sheets.size());  // of each piece, one at each point
  for (std::uint32_t i = 0; i < survey.points.size(); ++i) {
    if (survey.points[i] == i) vertices[survey.pieceOf(i)].push_back(i);
  }

  std::vector<float> widths(vertices.size());
  tbb::parallel_for(std::size_t{0}, vertices.size(), [&](std::size_t piece) {
    const std::vector<std::uint32_t>& own = vertices[piece];
    const std::size_t count = own.empty() ? 0 : std::clamp(own.size(), kLeastRaysAPart, kMostRaysAPart);
    double width = 0.0;
    Exits all;
    for (std::size_t i = 0; i < count; ++i) {
      for (const SceneRays::Placement* placement : placements) {
        const auto exitBy = [&](std::size_t way) {
          return findExit(source, surveys, rays, *placement, own[i * own.size() / count], evenDirection(way));
        };
        const Exit exit = exitBy(i);
        all.add(exit);
        width = std::max(width, exit.distance / placement->scale);
        if (exit.distance == 0.0F && !isMostlyInside(exitBy)) return;
      }
    }
    if (all.areFromInside()) widths[piece] = static_cast<float>(width) * (all.backs < all.rays ? kRoomWidths : 1.0F);
  });
  return widths;
}

}  // namespace myr::builder
