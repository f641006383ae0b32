// A closed block meets its neighbours with flat faces. The joints stay closed as long as those stay in their planes,
// keep their corners, and overlap; skirts.h sees to the last.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "builder/patch.h"
#include "core/source.h"

namespace myr::builder {

/// A plane that has a whole mesh behind it, and a flat face of the mesh in it.
struct Abutment {
  glm::dvec3 point;
  glm::dvec3 normal;   ///< Outward, and of unit length.
  double slack;        ///< How far from the plane a point of the face may be.
  double width = 0.0;  ///< Of the face: twice its area over its outline.

  [[nodiscard]] bool holds(const glm::dvec3& position) const {
    return std::abs(glm::dot(position - point, normal)) <= slack;
  }
};

/// In the mesh's units. There are none unless there are two, since a single one is what the mesh stands on; and
/// none on openwork.
std::vector<Abutment> findAbutments(const TriangleMesh& mesh);

/// The index of the one that a triangle lies in, or kNone.
std::uint32_t abutmentOf(const glm::dmat3& corners, std::span<const Abutment> abutments);

/// An edge at which the rest of a surface reaches an abutment.
struct OutlineEdge {
  std::uint32_t corner;  ///< That it starts at.
  std::uint32_t abutment;
};

std::vector<OutlineEdge> findOutlines(const Patch& patch, std::span<const Abutment> abutments);

/// A patch in which no vertex is shared by an abutment's triangles and others.
struct PartedPatch {
  Patch patch;
  std::vector<std::uint32_t> owners;  ///< For each vertex, its abutment or kNone.
  /// For each vertex, the way that its abutment faces, or else its whole region between abutments. So a collapse
  /// changes this only if it takes a point off an abutment, or joins a panel's front to its back.
  std::vector<glm::vec3> facings;
  std::vector<glm::vec3> corners;  ///< Where two abutments and any third surface meet.
};

/// Returns nothing if no triangle lies in an abutment.
std::optional<PartedPatch> partAbutments(const Patch& patch, std::span<const Abutment> abutments);

/// Whether each still has most of its area.
bool keepsAbutments(const Patch& before, const Patch& after, std::span<const Abutment> abutments);

}  // namespace myr::builder
