// Faces are weighted by their angle at the vertex, which does not depend on how the surface was triangulated:
// Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets" (1998).
#include "import/normals.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <span>
#include <utility>

#include "import/mesh_parts.h"
#include "import/parallel.h"
#include "import/weld.h"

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

/// For each point, a list of the corners there that need a normal.
struct CornerLists {
  explicit CornerLists(TriangleMesh& mesh) {
    std::size_t attributes = 0;
    forEachAttribute(mesh, [&](const auto&) { ++attributes; });
    // Welded vertices that have nothing but a position are points already.
    const std::array positions{std::as_bytes(std::span(mesh.positions))};
    const std::vector<std::uint32_t> points = findFirstEqual(positions, attributes == 1 ? 0 : mesh.positions.size());
    first.resize(mesh.positions.size(), kNone);
    next.resize(3 * mesh.triangles.size());
    for (std::uint32_t corner = 0; corner < next.size(); ++corner) {
      const std::uint32_t index = indexAt(mesh, corner);
      if (!mesh.normals.empty() && mesh.normals[index] != glm::vec3(0.0F)) continue;
      next[corner] = std::exchange(first[points.empty() ? index : points[index]], corner);
    }
  }

  std::vector<std::uint32_t> first;
  std::vector<std::uint32_t> next;
};

/// The corners around one point, sorted into sides.
class Fan {
 public:
  void gather(TriangleMesh& mesh, std::uint32_t first, std::span<const std::uint32_t> next) {
    sides_.clear();
    corners_.clear();
    for (std::uint32_t corner = first; corner != kNone; corner = next[corner]) {
      const glm::dvec3 normal = weightedNormal(mesh, corner);
      const auto found = std::ranges::find_if(sides_, [&](const Side& side) { return side.accepts(normal); });
      const std::size_t side = std::min(static_cast<std::size_t>(found - sides_.begin()), kMaxSides - 1);
      if (side == sides_.size()) sides_.emplace_back();
      sides_[side].sum += normal;
      corners_.push_back({.vertex = indexAt(mesh, corner), .side = side, .number = corner});
    }
    if (hasCrease()) std::ranges::sort(corners_);
  }

  [[nodiscard]] bool hasCrease() const { return sides_.size() > 1; }

  /// How many vertices `apply` adds.
  [[nodiscard]] std::size_t copies() const {
    std::size_t count = 0;
    for (std::size_t i = 1; i < corners_.size(); ++i) count += needsCopy(i) ? 1U : 0U;
    return count;
  }

  /// Without a crease, it changes only the normals of this point's vertices.
  void apply(TriangleMesh& mesh) const {
    std::uint32_t vertex = kNone;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const Corner& corner = corners_[i];
      const bool is_first = i == 0 || corner.vertex != corners_[i - 1].vertex;
      if (is_first || needsCopy(i)) {
        vertex = is_first ? corner.vertex : copyVertex(mesh, corner.vertex);
        mesh.normals[vertex] = sides_[corner.side].normal();
      }
      if (vertex != corner.vertex) indexAt(mesh, corner.number) = vertex;
    }
  }

 private:
  struct Corner {
    std::uint32_t vertex;
    std::size_t side;
    std::uint32_t number;

    auto operator<=>(const Corner&) const = default;
  };

  [[nodiscard]] bool needsCopy(std::size_t i) const {
    return corners_[i].vertex == corners_[i - 1].vertex && corners_[i].side != corners_[i - 1].side;
  }

  std::vector<Side> sides_;
  std::vector<Corner> corners_;
};

}  // namespace

void fillMissingNormals(TriangleMesh& mesh) {
  CornerLists corners(mesh);
  mesh.normals.resize(mesh.positions.size(), glm::vec3(0.0F));

  // Smooth points are done on many threads. Creases add vertices, whose order must not depend on the threads.
  std::atomic<std::size_t> vertex_count = mesh.positions.size();
  forRanges(corners.first.size(), [&](std::size_t begin, std::size_t end) {
    Fan fan;
    for (std::uint32_t& first : std::span(corners.first).subspan(begin, end - begin)) {
      fan.gather(mesh, first, corners.next);
      if (fan.hasCrease()) {
        vertex_count += fan.copies();
      } else {
        fan.apply(mesh);
        first = kNone;
      }
    }
  });
  forEachAttribute(mesh, [&](auto& values) { values.reserve(vertex_count); });
  Fan fan;
  for (const std::uint32_t first : corners.first) {
    fan.gather(mesh, first, corners.next);
    fan.apply(mesh);
  }
}

}  // namespace myr::import
