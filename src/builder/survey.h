// What must be known of a whole mesh before any of it is rounded or simplified.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "builder/abutments.h"
#include "core/source.h"

namespace myr::builder {

/// A connected part of a mesh with no sharp crease across it. Lengths are in the mesh's units.
struct Sheet {
  static constexpr float kNoGap = std::numeric_limits<float>::infinity();

  double area = 0.0;
  std::uint32_t triangles = 0;
  std::uint32_t piece = 0;  ///< One of the sheets that it is connected to, and the same for all of those.
  bool is_flat = false;
  bool is_on_solid = false;  ///< Its piece is closed, so its back is inside that.

  // rankLayers fills in the rest.
  float gap = kNoGap;        ///< To a sheet that lies along it, which rounding must not close.
  float layer_gap = kNoGap;  ///< To the nearest that looks different.
  glm::i8vec2 ranks{0};      ///< Of its front and its back, as layout/depth_bias.h has them.
  bool is_covered = false;   ///< Nearly all of its front lies under a layer that looks different.
  bool is_overlay = false;   ///< Nearly all of it that is seen lies on such a layer.
};

struct Survey {
  Survey() = default;
  /// That of a plant has only points: its leaves meet nothing, and are neither layers nor sheets.
  Survey(const TriangleMesh& mesh, std::span<const Material> materials, bool is_plant);

  [[nodiscard]] std::uint8_t faceFlags(std::size_t triangle) const { return faces.empty() ? 0 : faces[triangle]; }
  [[nodiscard]] std::uint32_t pieceOf(std::size_t vertex) const { return sheets[sheet_of[vertex]].piece; }

  std::vector<std::uint32_t> points;    ///< As findPoints gives them.
  std::vector<std::uint8_t> faces;      ///< As findBackToBack gives them.
  std::vector<bool> on_border;          ///< For each point: the surface ends there.
  std::vector<std::uint32_t> sheet_of;  ///< For each vertex.
  std::vector<Sheet> sheets;
  std::vector<Abutment> abutments;  ///< None if the mesh deforms.
};

/// Of a triangle's corners. `points` is from findPoints.
inline glm::uvec3 pointsOf(const glm::uvec3& corners, std::span<const std::uint32_t> points) {
  return {points[corners.x], points[corners.y], points[corners.z]};
}

/// Twice the area of a triangle long.
inline glm::dvec3 areaNormal(const TriangleMesh& mesh, const glm::uvec3& corners) {
  const glm::dvec3 first = mesh.positions[corners.x];
  return glm::cross(glm::dvec3(mesh.positions[corners.y]) - first, glm::dvec3(mesh.positions[corners.z]) - first);
}

}  // namespace myr::builder
