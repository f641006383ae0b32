#pragma once

#include "core/math.h"
#include "layout/lod.h"

namespace myr::render {

/// Looks down its own -Z, with +Y up.
struct Camera {
  glm::dvec3 position{0.0};
  glm::dmat3 world_from_camera{1.0};  ///< A rotation.
  double vertical_fov = 0.0;          ///< Radians; not used if orthographic.
  double orthographic_height = 0.0;   ///< Metres; 0 for perspective.
  double near_plane = 0.0;
  double far_plane = 0.0;           ///< Only an orthographic camera has one.
  double aspect = 0.0;              ///< The width over the height; 0 for that of the view.
  glm::dvec2 center{0.0};           ///< Of the view, from its axis, at a depth of one metre.
  glm::dvec2 host_depth{1.0, 0.0};  ///< As in layout::View.

  bool operator==(const Camera&) const = default;

  /// Takes all but its pose from a projection, as MyrCamera describes one.
  void setProjection(glm::dmat4 projection);
  /// Fails unless it describes a usable view.
  void validate() const;

  /// The same, with its picture moved right and down.
  [[nodiscard]] Camera shifted(const glm::dvec2& pixels, glm::uvec2 size) const;
  /// From the centre of the view to its edges, at a depth of one metre.
  [[nodiscard]] glm::dvec2 halfExtent(glm::uvec2 size) const;
  /// To clip space, from world space less `origin`.
  [[nodiscard]] glm::mat4 clipFrom(const glm::dvec3& origin, glm::uvec2 size) const;
  [[nodiscard]] layout::Eye eye(glm::uvec2 size) const;
};

}  // namespace myr::render
