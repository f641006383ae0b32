// Ear clipping: Meisters, "Polygons Have Ears" (1975). Turns are judged against the polygon's mean normal.
#include "import/polygon.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace myr::import {
namespace {

/// Clipping is cubic at worst. It gives up after this many tests for each corner, which no real outline needs.
constexpr std::int64_t kTestsPerCorner = 4096;

class Outline {
 public:
  Outline(const TriangleMesh& mesh, std::span<const std::uint32_t> corners)
      : positions_(mesh.positions), corners_(corners) {
    for (std::size_t i = 2; i < size(); ++i) normal_ += glm::cross(at(i - 1) - at(0), at(i) - at(0));
  }

  [[nodiscard]] std::size_t size() const { return corners_.size(); }
  [[nodiscard]] std::uint32_t vertex(std::size_t i) const { return corners_[i]; }
  [[nodiscard]] glm::dvec3 at(std::size_t i) const { return positions_[corners_[i]]; }
  [[nodiscard]] bool hasArea() const { return std::isnormal(glm::length(normal_)); }

  /// Positive to the left.
  [[nodiscard]] double turn(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const {
    return glm::dot(glm::cross(b - a, c - a), normal_);
  }

  /// The corners that do not turn left.
  [[nodiscard]] std::vector<glm::dvec3> findDents() const {
    std::vector<glm::dvec3> dents;
    for (std::size_t i = 0; i < size(); ++i) {
      if (turn(at((i + size() - 1) % size()), at(i), at((i + 1) % size())) <= 0.0) dents.push_back(at(i));
    }
    return dents;
  }

 private:
  std::span<const glm::vec3> positions_;
  std::span<const std::uint32_t> corners_;
  glm::dvec3 normal_{0.0};
};

class EarClipper {
 public:
  EarClipper(const Outline& outline, std::vector<glm::dvec3> dents)
      : outline_(&outline),
        dents_(std::move(dents)),
        next_(outline.size()),
        tests_left_(kTestsPerCorner * static_cast<std::int64_t>(outline.size())) {
    std::iota(next_.begin(), next_.end(), 1);
    next_.back() = 0;
    Box box;
    for (const glm::dvec3& dent : dents_) box.add(dent);
    axis_ = box.longestAxis();
    std::ranges::stable_sort(dents_, {}, [&](const glm::dvec3& dent) { return dent[axis_]; });
  }

  /// What is left when there is no ear, as in an outline that crosses itself, becomes a fan. Returns false if part of
  /// that fan faces backward.
  bool clip(std::vector<glm::uvec3>& triangles) && {
    std::size_t first = 0;
    std::size_t left = outline_->size();
    for (std::size_t misses = 0; left > 3 && misses < left && tests_left_ > 0; first = next_[first]) {
      ++misses;
      if (!isEar(first)) continue;
      triangles.push_back(cutAfter(first));
      --left;
      misses = 0;
    }
    bool faces_forward = true;
    for (; left >= 3; --left) {
      faces_forward = faces_forward && turnAfter(first) >= 0.0;
      triangles.push_back(cutAfter(first));
    }
    return faces_forward;
  }

 private:
  [[nodiscard]] double turnAfter(std::size_t first) const {
    return outline_->turn(outline_->at(first), outline_->at(next_[first]), outline_->at(next_[next_[first]]));
  }

  glm::uvec3 cutAfter(std::size_t first) {
    const std::size_t tip = std::exchange(next_[first], next_[next_[first]]);
    return {outline_->vertex(first), outline_->vertex(tip), outline_->vertex(next_[first])};
  }

  /// If any corner lies in a triangle of the outline, a dent does.
  bool isEar(std::size_t first) {
    --tests_left_;
    if (turnAfter(first) <= 0.0) return false;
    const glm::dvec3 a = outline_->at(first);
    const glm::dvec3 b = outline_->at(next_[first]);
    const glm::dvec3 c = outline_->at(next_[next_[first]]);
    const auto [low, high] = std::minmax({a[axis_], b[axis_], c[axis_]});
    auto dent = std::ranges::lower_bound(dents_, low, {}, [&](const glm::dvec3& each) { return each[axis_]; });
    for (; dent != dents_.end() && (*dent)[axis_] <= high; ++dent, --tests_left_) {
      const glm::dvec3& p = *dent;
      if (p == a || p == b || p == c) continue;  // the bridge to a hole visits a corner twice
      if (outline_->turn(c, a, p) >= 0.0 && outline_->turn(a, b, p) >= 0.0 && outline_->turn(b, c, p) >= 0.0) {
        return false;
      }
    }
    return true;
  }

  const Outline* outline_;
  std::vector<glm::dvec3> dents_;  ///< Sorted along `axis_`.
  int axis_ = 0;
  std::vector<std::size_t> next_;  ///< The ring of corners that are left.
  std::int64_t tests_left_;
};

}  // namespace

void addPolygon(ImportJob& job, TriangleMesh& mesh, std::span<const std::uint32_t> corners) {
  if (corners.size() < 3) job.skip("points and lines", 1);
  if (corners.size() > 3) {
    const Outline outline(mesh, corners);
    if (std::vector<glm::dvec3> dents = outline.findDents(); outline.hasArea() && !dents.empty()) {
      if (!EarClipper(outline, std::move(dents)).clip(mesh.triangles)) {
        job.note("polygons that cross themselves or are too intricate, and may be filled wrongly", 1);
      }
      return;
    }
  }
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.triangles.emplace_back(corners[0], corners[i - 1], corners[i]);
}

}  // namespace myr::import
