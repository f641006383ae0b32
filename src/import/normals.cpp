// Faces are weighted by their angle at the vertex, which does not depend on how the surface was triangulated:
// Thürmer and Wüthrich, "Computing Vertex Normals from Polygonal Facets" (1998).
#include "import/normals.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <numbers>
#include <span>
#include <utility>

#include "core/sweeps.h"
#include "import/mesh_parts.h"
#include "import/parallel.h"
#include "import/weld.h"

namespace myr::import {
namespace {

/// Faces more than 75 degrees apart meet in a crease: a box is sharp, while a rough scan stays smooth.
constexpr double kCreaseCosine = 0.2588;
/// Within a smoothing group only faces that are back to back do, as their normals would cancel.
constexpr double kFoldCosine = -0.95;
/// More sides than this around one point, in one smoothing group, are noise, and share the last.
constexpr std::size_t kMaxSides = 8;

/// Faces around a point that share a normal.
struct Side {
  glm::dvec3 sum{0.0};

  [[nodiscard]] bool accepts(const glm::dvec3& normal, double least_cosine) const {
    return glm::dot(sum, normal) >= least_cosine * std::sqrt(glm::dot(sum, sum) * glm::dot(normal, normal));
  }
  [[nodiscard]] glm::vec3 normal() const {
    const double length = glm::length(sum);
    return std::isnormal(length) ? glm::vec3(sum / length) : glm::vec3(0.0F, 1.0F, 0.0F);
  }
};

std::uint32_t& indexAt(TriangleMesh& mesh, std::uint32_t corner) {
  return glm::value_ptr(mesh.triangles[corner / 3])[corner % 3];
}

/// From a sine that is above zero and a cosine, both times any length. It is within a millionth of std::atan2, takes a
/// fraction of the time, and is the same with every library.
double angleOf(double sine, double cosine) {
  // Folded to under a right angle and halved twice, it is small enough for the series of the arc tangent.
  const double once = std::abs(cosine) + std::sqrt((sine * sine) + (cosine * cosine));
  const double tangent = sine / (once + std::sqrt((once * once) + (sine * sine)));
  const double square = tangent * tangent;
  double series = 0.0;
  for (const double term : {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0})
    series = term - (square * series);
  return (cosine < 0.0 ? std::numbers::pi : 0.0) + std::copysign(4.0 * tangent * series, cosine + 0.0);
}

/// The face's normal, as long as the corner's angle; zero if the face has no area.
glm::dvec3 weightedNormal(const TriangleMesh& mesh, std::uint32_t corner) {
  const glm::uvec3& corners = mesh.triangles[corner / 3];
  const std::array twice{corners.x, corners.y, corners.z, corners.x, corners.y};
  const auto at = [&](std::uint32_t offset) { return glm::dvec3(mesh.positions[twice[(corner % 3) + offset]]); };
  const glm::dvec3 first = at(1) - at(0);
  const glm::dvec3 second = at(2) - at(0);
  const glm::dvec3 normal = glm::cross(first, second);
  const double length = glm::length(normal);
  if (!std::isnormal(length)) return glm::dvec3(0.0);
  return normal * (angleOf(length, glm::dot(first, second)) / length);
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
    const auto pointsAt = [&](std::size_t i) {
      const glm::uvec3 own = mesh.triangles[i];
      return points.empty() ? own : glm::uvec3(points[own.x], points[own.y], points[own.z]);
    };
    sweepTriangles(mesh.triangles.size(), pointsAt, [&](std::size_t i, const glm::uvec3& own, SweepTurn turn) {
      auto corner = static_cast<std::uint32_t>(3 * i);
      for (const std::uint32_t point : {own.x, own.y, own.z}) {
        if (turn.has(point) && (mesh.normals.empty() || mesh.normals[indexAt(mesh, corner)] == glm::vec3(0.0F)))
          next[corner] = std::exchange(first[point], corner);
        ++corner;
      }
    });
  }

  std::vector<std::uint32_t> first;
  std::vector<std::uint32_t> next;
};

/// The corners around one point, sorted into sides.
class Fan {
 public:
  /// `groups` has one for each triangle, or is empty. It must outlive this.
  explicit Fan(std::span<const std::uint32_t> groups) : groups_(groups) {}

  void gather(TriangleMesh& mesh, std::uint32_t first, std::span<const std::uint32_t> next) {
    sides_.clear();
    corners_.clear();
    for (std::uint32_t corner = first; corner != kNone; corner = next[corner]) {
      corners_.push_back({.vertex = indexAt(mesh, corner), .side = 0, .number = corner});
    }
    const auto groupOf = [&](const Corner& corner) { return groups_.empty() ? kNone : groups_[corner.number / 3]; };
    if (!groups_.empty()) {
      std::ranges::sort(corners_, {}, [&](const Corner& corner) { return std::pair(groupOf(corner), corner.number); });
    }
    // Apart from joining, each of whose steps waits for the last.
    normals_.resize(corners_.size());
    for (std::size_t i = 0; i < corners_.size(); ++i) normals_[i] = weightedNormal(mesh, corners_[i].number);
    std::size_t first_of_group = 0;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const std::uint32_t group = groupOf(corners_[i]);
      if (i > 0 && group != groupOf(corners_[i - 1])) first_of_group = sides_.size();
      corners_[i].side = join(normals_[i], first_of_group, group == kNone ? kCreaseCosine : kFoldCosine);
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

  /// Adds a face to a side from `first` on, or to a new one, and returns that.
  std::size_t join(const glm::dvec3& normal, std::size_t first, double least_cosine) {
    std::size_t side = first;
    while (side < sides_.size() && side + 1 < first + kMaxSides && !sides_[side].accepts(normal, least_cosine)) ++side;
    if (side == sides_.size()) sides_.emplace_back();
    sides_[side].sum += normal;
    return side;
  }

  [[nodiscard]] bool needsCopy(std::size_t i) const {
    return corners_[i].vertex == corners_[i - 1].vertex && corners_[i].side != corners_[i - 1].side;
  }

  std::span<const std::uint32_t> groups_;
  std::vector<Side> sides_;
  std::vector<Corner> corners_;
  std::vector<glm::dvec3> normals_;  ///< For each corner, while they are joined.
};

void fillNormals(TriangleMesh& mesh, std::span<const std::uint32_t> groups) {
  CornerLists corners(mesh);
  mesh.normals.resize(mesh.positions.size(), glm::vec3(0.0F));

  // Smooth points are done on many threads. Creases add vertices, whose order must not depend on the threads.
  std::atomic<std::size_t> vertex_count = mesh.positions.size();
  forRanges(corners.first.size(), [&](std::size_t begin, std::size_t end) {
    Fan fan(groups);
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
  Fan fan(groups);
  for (const std::uint32_t first : corners.first) {
    if (first == kNone) continue;
    fan.gather(mesh, first, corners.next);
    fan.apply(mesh);
  }
}

}  // namespace

void fillMissingNormals(TriangleMesh& mesh) { fillNormals(mesh, {}); }

void fillNormalsByGroup(TriangleMesh& mesh, std::span<const std::uint32_t> groups) {
  for (glm::vec3& position : mesh.positions) position += 0.0F;  // -0 becomes +0, so equal positions have equal bytes
  weld(mesh);
  fillNormals(mesh, groups);
}

glm::vec3 faceNormal(std::span<const glm::vec3> positions, std::span<const std::uint32_t> corners) {
  const auto at = [&](std::size_t i) { return glm::dvec3(positions[corners[i]]) - glm::dvec3(positions[corners[0]]); };
  glm::dvec3 sum(0.0);
  for (std::size_t i = 2; i < corners.size(); ++i) sum += glm::cross(at(i - 1), at(i));
  const double length = glm::length(sum);
  // Adding zero clears the sign of a zero, so that the faces of one plane weld.
  return std::isnormal(length) ? glm::vec3(sum / length) + 0.0F : glm::vec3(0.0F);
}

}  // namespace myr::import
