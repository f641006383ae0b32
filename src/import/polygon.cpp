#include "import/polygon.h"

#include <algorithm>
#include <numeric>

#include "import/outline.h"

namespace myr::import {
namespace {

/// A convex polygon with more corners is cut as any other, because a fan of so many slivers is slow to build and draw.
constexpr std::size_t kMostFanCorners = 128;
/// Of an outline's area.
constexpr double kTurnRounding = 1.0e-9;

/// A polygon where it lies, with its first corner at the origin.
class Polygon {
 public:
  Polygon(const TriangleMesh& mesh, std::span<const std::uint32_t> corners)
      : positions_(mesh.positions), corners_(corners) {
    for (std::size_t i = 2; i < corners.size(); ++i) normal_ += glm::cross(at(i - 1), at(i));
  }

  [[nodiscard]] bool hasArea() const { return std::isnormal(glm::length(normal_)); }

  [[nodiscard]] bool isConvex() const {
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      if (glm::dot(glm::cross(at(i + 1) - at(i), at(i + 2) - at(i)), normal_) <= 0.0) return false;
    }
    return true;
  }

  /// As seen along its mean normal. If that is an axis, nothing is rounded.
  [[nodiscard]] Outline flatten() const {
    const glm::dvec3 toward = normal_ / glm::length(normal_);
    glm::dvec3 right = glm::cross(toward, std::abs(toward.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
    right /= glm::length(right);
    const glm::dmat2x3 axes(right, glm::cross(toward, right));
    Outline outline{.ring = std::vector<std::uint32_t>(corners_.size())};
    std::iota(outline.ring.begin(), outline.ring.end(), 0U);
    for (const std::uint32_t i : outline.ring) outline.points.push_back(at(i) * axes);
    return outline;
  }

 private:
  [[nodiscard]] glm::dvec3 at(std::size_t i) const {
    return glm::dvec3(positions_[corners_[i % corners_.size()]]) - glm::dvec3(positions_[corners_.front()]);
  }

  std::span<const glm::vec3> positions_;
  std::span<const std::uint32_t> corners_;
  glm::dvec3 normal_{0.0};
};

/// Cuts what the ears have left. If that crosses itself, it becomes a fan, and the result is false.
bool finish(Outline& outline) {
  std::vector<glm::uvec3> fan;
  for (std::size_t i = 2; i < outline.ring.size(); ++i)
    fan.emplace_back(outline.ring[0], outline.ring[i - 1], outline.ring[i]);
  // Any triangles on the ring's edges add up to its area, if those that face backward count against it.
  const auto sum = [&](std::span<const glm::uvec3> triangles, const auto& of_turn) {
    double total = 0.0;
    for (const glm::uvec3& triangle : triangles) total += of_turn(outline.turn(triangle));
    return total;
  };
  const double area = sum(fan, std::identity{});
  const double slack = kTurnRounding * (area + sum(outline.triangles, std::identity{}));
  const auto fills = [&](std::span<const glm::uvec3> triangles) {
    return std::abs(sum(triangles, [](double turn) { return std::abs(turn); }) - area) <= slack;
  };
  const std::vector<glm::uvec3> swept = fan.size() > 1 ? sweep(outline) : fan;
  const bool is_simple = fills(swept);
  const bool is_filled = is_simple || fills(fan);
  std::ranges::copy(is_simple ? swept : fan, std::back_inserter(outline.triangles));
  return is_filled;
}

}  // namespace

void addPolygon(ImportJob& job, TriangleMesh& mesh, std::span<const std::uint32_t> corners) {
  if (corners.size() < 3) job.skip("points and lines", 1);
  if (corners.size() > 3) {
    if (const Polygon polygon(mesh, corners);
        polygon.hasArea() && (corners.size() > kMostFanCorners || !polygon.isConvex())) {
      Outline outline = polygon.flatten();
      clipEars(outline);
      if (!finish(outline)) job.note("polygons that cross themselves, and may be filled wrongly", 1);
      for (const glm::uvec3& t : outline.triangles)
        mesh.triangles.emplace_back(corners[t.x], corners[t.y], corners[t.z]);
      return;
    }
  }
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
}

}  // namespace myr::import
