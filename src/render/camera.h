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
  glm::dvec2 host_depth{1.0, 0.0};  ///< A factor and a term that take our depth to the host's, along the view's axis.
  glm::dvec2 obliquity{
      0.0};  ///< What the host's depth gains for each unit right and up from there, as `center` has them.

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
  /// As in layout::View.
  [[nodiscard]] glm::vec4 hostDepth(glm::uvec2 size) const;
  /// These two give a plane in clip space, which keeps what is on its positive side. The first takes one in the world.
  [[nodiscard]] glm::vec4 toClip(const glm::dvec4& plane, glm::uvec2 size) const;
  [[nodiscard]] glm::vec4 obliqueNearPlane(glm::uvec2 size) const;
  [[nodiscard]] bool isOblique() const { return obliquity != glm::dvec2(0.0); }
  /// To clip space, from the camera's own.
  [[nodiscard]] glm::dmat4 projection(glm::uvec2 size) const;
  [[nodiscard]] layout::Eye eye(glm::uvec2 size) const;
};

}  // namespace myr::render
