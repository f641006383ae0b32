// Faces are weighted by their angle at the vertex, which does not depend on how the surface was triangulated:
// Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets" (1998).
#include "import/normals.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "import/mesh_parts.h"

namespace myr::import {
namespace {

/// Faces more than 75 degrees apart meet in a crease: a box is sharp, while a rough scan stays smooth.
constexpr double kCreaseCosine = 0.2588;
/// More sides than this around one point are noise, and share the last.
constexpr std::size_t kMaxSides = 8;

/// Faces around a point that share a normal.
struct Side {
  glm::dvec3 sum{0.0};

  [[nodiscard]] bool accepts(const glm::dvec3& normal) const {
    return glm::dot(sum, normal) >= kCreaseCosine * glm::length(sum) * glm::length(normal);
  }
  [[nodiscard]] glm::vec3 normal() const {
    const double length = glm::length(sum);
    return std::isnormal(length) ? glm::vec3(sum / length) : glm::vec3(0.0F, 1.0F, 0.0F);
  }
};

std::uint32_t& indexAt(TriangleMesh& mesh, std::uint32_t corner) {
  return mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
}

/// The face's normal, as long as the corner's angle; zero if the face has no area.
glm::dvec3 weightedNormal(const TriangleMesh& mesh, std::uint32_t corner) {
  const auto at = [&](std::uint32_t offset) {
    return glm::dvec3(mesh.positions[mesh.triangles[corner / 3][static_cast<int>((corner + offset) % 3)]]);
  };
  const glm::dvec3 normal = glm::cross(at(1) - at(0), at(2) - at(0));
  const double length = glm::length(normal);
  if (length == 0.0) return normal;
  return normal * (std::atan2(length, glm::dot(at(1) - at(0), at(2) - at(0))) / length);
}

}  // namespace

void fillMissingNormals(TriangleMesh& mesh) {
  std::vector<std::uint32_t> points(mesh.positions.size());
  meshopt_generatePositionRemap(points.data(), &mesh.positions.front().x, points.size(), sizeof(glm::vec3));

  // For each point, a list of the corners there that need a normal.
  std::vector<std::uint32_t> first(points.size(), kNone);
  std::vector<std::uint32_t> next(3 * mesh.triangles.size());
  for (std::uint32_t corner = 0; corner < next.size(); ++corner) {
    const std::uint32_t index = indexAt(mesh, corner);
    if (mesh.normals[index] == glm::vec3(0.0F)) next[corner] = std::exchange(first[points[index]], corner);
  }

  std::vector<Side> sides;
  std::vector<std::pair<std::uint32_t, std::size_t>> side_of_corner;
  for (const std::uint32_t head : first) {
    sides.clear();
    side_of_corner.clear();
    for (std::uint32_t corner = head; corner != kNone; corner = next[corner]) {
      const glm::dvec3 normal = weightedNormal(mesh, corner);
      const auto found = std::ranges::find_if(sides, [&](const Side& side) { return side.accepts(normal); });
      const std::size_t side = std::min(static_cast<std::size_t>(found - sides.begin()), kMaxSides - 1);
      if (side == sides.size()) sides.emplace_back();
      sides[side].sum += normal;
      side_of_corner.emplace_back(corner, side);
    }
    for (const auto& [corner, side] : side_of_corner) {
      setAtCorner(mesh, mesh.normals, indexAt(mesh, corner), sides[side].normal());
    }
  }
}

}  // namespace myr::import
