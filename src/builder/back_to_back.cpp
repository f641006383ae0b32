// The two sides of such a sheet share every point, so a simplifier would take them for one tangled surface and mix
// their normals and materials. Here one side is marked as the reverse, and each is then a surface of its own. Both are
// drawn from the front alone, so it does not matter which is nearer once they have been simplified differently.
#include "builder/back_to_back.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <compare>

#include "builder/survey.h"
#include "core/disjoint_sets.h"
#include "core/sweeps.h"
#include "format/cluster.h"

namespace myr::builder {
namespace {

/// Cosines between normals. The two sides of a bent quad may be split along different diagonals, and so differ a
/// little.
constexpr float kFolded = -0.9F;
constexpr float kFlat = -0.9998F;
/// Scans have fins and folds of a few doubled faces, which go with the first collapses. One has at most this many, and
/// one in the next many of its mesh's.
constexpr std::size_t kLargestFin = 8;
constexpr std::size_t kFinShare = 1024;
/// More faces than this at one edge are a tangle.
constexpr std::size_t kMostAtEdge = 8;

glm::vec3 unitNormal(const TriangleMesh& mesh, const glm::uvec3& corners) {
  const glm::dvec3 normal = areaNormal(mesh, corners);
  return normal / std::max(glm::length(normal), std::numeric_limits<double>::min());
}

/// The triangles that touch a point at which two face opposite ways. Most meshes have next to none.
std::vector<std::uint32_t> findSuspects(const TriangleMesh& mesh, std::span<const std::uint32_t> points) {
  std::vector<glm::vec3> first_normals(points.size(), glm::vec3(0.0F));
  std::vector<std::uint8_t> opposed(points.size());
  const auto pointsAt = [&](std::size_t i) { return pointsOf(mesh.triangles[i], points); };
  sweepTriangles(mesh.triangles.size(), pointsAt, [&](std::size_t triangle, const glm::uvec3& own, SweepTurn turn) {
    const glm::vec3 normal = unitNormal(mesh, mesh.triangles[triangle]);
    for (const std::uint32_t point : {own.x, own.y, own.z}) {
      if (!turn.has(point)) continue;
      glm::vec3& first = first_normals[point];
      if (first == glm::vec3(0.0F)) first = normal;
      if (glm::dot(first, normal) < kFolded) opposed[point] = 1;
    }
  });
  std::vector<std::uint32_t> suspects;
  if (std::ranges::find(opposed, 1) == opposed.end()) return suspects;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const glm::uvec3 own = pointsAt(i);
    if ((opposed[own.x] | opposed[own.y] | opposed[own.z]) != 0) suspects.push_back(i);
  }
  return suspects;
}

class SideFinder {
 public:
  SideFinder(const TriangleMesh& mesh, std::span<const std::uint32_t> points, std::span<const std::uint32_t> suspects)
      : mates_(suspects.size(), kNone), is_folded_(points.size()), sides_(suspects.size()) {
    std::vector<HalfEdge> edges;
    for (std::uint32_t face = 0; face < suspects.size(); ++face) {
      const glm::uvec3 corners = mesh.triangles[suspects[face]];
      normals_.push_back(unitNormal(mesh, corners));
      for (int i = 0; i < 3; ++i) {
        const std::uint32_t from = points[corners[i]];
        const std::uint32_t to = points[corners[(i + 1) % 3]];
        edges.push_back({{std::min(from, to), std::max(from, to)}, face, points[corners[(i + 2) % 3]], from < to});
      }
    }
    tbb::parallel_sort(edges.begin(), edges.end());
    forEachMeeting(edges, [&](const HalfEdge& a, const HalfEdge& b, std::size_t faces) {
      if (isFold(a, b, faces)) is_folded_[a.ends[0]] = is_folded_[a.ends[1]] = true;
    });
    // A roof that leaves a ceiling at a low pitch is folded too, but only along that edge.
    forEachMeeting(edges, [&](const HalfEdge& a, const HalfEdge& b, std::size_t faces) {
      if (isFold(a, b, faces) && is_folded_[a.apex] && is_folded_[b.apex]) {
        mates_[a.face] = b.face;
        mates_[b.face] = a.face;
      } else if (faces <= 4) {
        sides_.join(a.face, b.face);
      }
    });
  }

  /// A face that lies back to back with this one, or kNone.
  [[nodiscard]] std::uint32_t mateOf(std::uint32_t face) const { return mates_[face]; }

  /// For each face, how many its side has; or 0, if that goes on where it has no mate.
  [[nodiscard]] std::vector<std::uint32_t> measureSides() {
    std::vector<std::uint32_t> sizes(mates_.size());
    for (std::uint32_t face = 0; face < mates_.size(); ++face) ++sizes[sides_.find(face)];
    for (std::uint32_t face = 0; face < mates_.size(); ++face) {
      if (mates_[face] == kNone) sizes[sides_.find(face)] = 0;
    }
    for (std::uint32_t face = 0; face < mates_.size(); ++face) sizes[face] = sizes[sides_.find(face)];
    return sizes;
  }

  /// A side is the reverse if all of it has mates, and theirs either goes on alone or comes first.
  [[nodiscard]] bool isReverse(std::uint32_t face, std::span<const std::uint32_t> sizes) {
    const std::uint32_t side = sides_.find(face);
    return sizes[side] > 0 && (sizes[mates_[side]] == 0 || sides_.find(mates_[side]) < side);
  }

 private:
  struct HalfEdge {
    std::array<std::uint32_t, 2> ends;  ///< Points; the lower first.
    std::uint32_t face;
    std::uint32_t apex;
    bool rises;

    auto operator<=>(const HalfEdge&) const = default;
  };

  /// Visits each pair of sorted half-edges that run opposite ways along one edge, with the number of faces there.
  static void forEachMeeting(std::span<const HalfEdge> rest, const auto& visit) {
    while (!rest.empty()) {
      const auto end = std::ranges::find_if(rest, [&](const HalfEdge& each) { return each.ends != rest[0].ends; });
      const std::span edges(rest.begin(), end);
      rest = {end, rest.end()};
      if (edges.size() > kMostAtEdge) continue;
      for (const HalfEdge& a : edges) {
        for (const HalfEdge& b : edges) {
          if (a.rises && !b.rises) visit(a, b, edges.size());
        }
      }
    }
  }

  /// The edge of a blade is nearly as sharp, but has only its own two faces.
  [[nodiscard]] bool isFold(const HalfEdge& a, const HalfEdge& b, std::size_t faces) const {
    return a.apex == b.apex || glm::dot(normals_[a.face], normals_[b.face]) < (faces > 2 ? kFolded : kFlat);
  }

  std::vector<glm::vec3> normals_;
  std::vector<std::uint32_t> mates_;
  std::vector<bool> is_folded_;  ///< For each point.
  DisjointSets sides_;           ///< Of faces that carry on from each other.
};

}  // namespace

std::vector<std::uint8_t> findBackToBack(const TriangleMesh& mesh, std::span<const Material> materials,
                                         std::span<const std::uint32_t> points) {
  const std::vector<std::uint32_t> suspects = findSuspects(mesh, points);
  SideFinder finder(mesh, points, suspects);
  const std::vector<std::uint32_t> sizes = finder.measureSides();
  std::vector<std::uint8_t> flags;
  for (std::uint32_t face = 0; face < suspects.size(); ++face) {
    const std::uint32_t mate = finder.mateOf(face);
    if (mate == kNone) continue;
    const std::uint32_t own_material = mesh.materials[suspects[face]];
    const std::uint32_t mate_material = mesh.materials[suspects[mate]];
    const bool is_fin = std::max(sizes[face], sizes[mate]) <= std::min(kLargestFin, mesh.triangles.size() / kFinShare);
    if (is_fin && own_material == mate_material) continue;
    const AlphaMode cover = materials[mate_material].builtAlphaMode();
    const bool is_hidden = cover == AlphaMode::kOpaque || (cover == AlphaMode::kMask && own_material == mate_material);
    flags.resize(mesh.triangles.size());
    flags[suspects[face]] = (finder.isReverse(face, sizes) ? format::kReverseFace : 0) |
                            (is_hidden && materials[own_material].isBuiltTwoSided() ? format::kOneSidedFace : 0);
  }
  return flags;
}

}  // namespace myr::builder
