// How far any pose can part two points of a mesh's surfaces, with no sample poses.
//
// Skinning is linear in the bones. So the difference of the two points, once posed, is their difference at rest,
// carried along, plus the sum of each bone's matrix times a moment: its weights times [p; 1], over the corners of both
// points. The moments add up to zero. Summed over all that hangs from a joint and taken about its pivot, they are a
// lever, and turning that joint by t parts the points by at most 2 sin(t / 2) times the lever's length.
//
// Dual quaternions are not linear. They push a vertex out from where matrices would leave it, by about its arm from the
// pivot, times its weight below the joint, times its weight above. The two points' mismatch in that is a further lever.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "builder/deformation_table.h"
#include "builder/skeleton.h"

namespace myr::builder {

/// All of a vertex that decides where a pose puts it.
struct Anchor {
  glm::vec3 position;
  std::uint32_t deformation;
};

struct SurfacePoint {
  std::array<Anchor, 3> corners;
  glm::vec3 shares;  ///< They add up to 1.
};

/// At rest.
inline glm::vec3 positionOf(const SurfacePoint& point) {
  return glm::mat3(point.corners[0].position, point.corners[1].position, point.corners[2].position) * point.shares;
}

class DriftGauge {
 public:
  /// How far a vertex moves in a few mixtures of every joint's turn and every morph target.
  using Motion = std::array<glm::vec3, 4>;

  /// `deformations` must outlive this.
  DriftGauge(const DeformationTable& deformations, Skeleton skeleton);

  [[nodiscard]] const DeformationTable& deformations() const { return *deformations_; }

  /// If so, no points of the two triangles drift.
  [[nodiscard]] bool moveAlike(const std::array<Anchor, 3>& a, const std::array<Anchor, 3>& b) const;
  /// The most that is added to their distance, in grid steps, if every joint turns by up to 60 degrees and slides as
  /// far as it may, and every morph weight is within 1 of zero. No turn adds more than twice that.
  [[nodiscard]] float between(const SurfacePoint& a, const SurfacePoint& b) const;

  /// For each vertex, against a vertex of its own connected piece, so a rigid piece has none. A collapse drifts about
  /// as far as it changes these. `points` is from findPoints.
  [[nodiscard]] std::vector<Motion> motions(const Patch& patch, std::span<const std::uint32_t> points) const;

 private:
  /// One vertex's part in a difference of points.
  struct Term {
    glm::vec4 moment;
    const format::Deformation* deformation;
  };

  /// Moments are about `origin`. Calls `visit` with a joint, its lever, and how far its slide moves the difference.
  template <typename Visit>
  void forEachLever(std::span<const Term> terms, const glm::vec3& origin, const Visit& visit) const;
  /// What dual quaternions add to the drift.
  [[nodiscard]] float bulgeBetween(const SurfacePoint& a, const SurfacePoint& b) const;
  /// Calls `visit` with a target, and how far it moves the difference.
  template <typename Visit>
  static void forEachMorph(std::span<const Term> terms, const Visit& visit);

  const DeformationTable* deformations_;
  Skeleton skeleton_;
};

}  // namespace myr::builder
