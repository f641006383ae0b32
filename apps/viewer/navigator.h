#pragma once

#include <myriad/renderer.h>

#include <glm/glm.hpp>

#include "common/shadows.h"

namespace app::viewer {

/// A camera's own axes, and its projection.
struct Eye {
  explicit Eye(const MyrCamera& camera);

  /// Half of what it sees from top to bottom, at a depth.
  [[nodiscard]] double halfHeightAt(double depth) const;
  /// To the right, up, and depth.
  [[nodiscard]] glm::dvec3 toView(const glm::dvec3& world) const;
  /// From the middle of the picture, right and down, in heights of it.
  [[nodiscard]] glm::dvec2 project(const glm::dvec3& view) const;
  /// The point of the world that is seen there, at a depth.
  [[nodiscard]] glm::dvec3 unproject(glm::dvec2 offset, double depth) const;

  MyrCamera lens;
  glm::dvec3 position;
  glm::dvec3 forward;
  glm::dvec3 right;
  glm::dvec3 up;
};

/// A camera that a person moves. It has a pivot straight ahead, whose distance also sets the pace of every move.
/// Drags are in heights of the picture, right and down.
class Navigator {
 public:
  [[nodiscard]] const MyrCamera& camera() const { return camera_; }
  [[nodiscard]] double distance() const { return distance_; }

  /// Puts the pivot as deep as the middle of the scene.
  void jumpTo(const MyrCamera& camera, const Contents& contents);
  /// Moves the pivot to the depth of a point, and leaves the camera.
  void focusAt(const glm::dvec3& point);
  /// Turns to a point, and makes it the pivot.
  void pivotOn(const glm::dvec3& point);

  /// Fits a box into a picture of that shape, and pivots on its middle. It faces as before.
  void frame(const Bounds& box, double aspect);

  void orbit(glm::dvec2 drag);
  void look(glm::dvec2 drag);
  void pan(glm::dvec2 drag);
  /// Toward the pivot, by notches of a wheel.
  void zoom(double notches);
  /// Right, up in the world, and forward, in distances to the pivot.
  void fly(const glm::dvec3& step);
  void setFieldOfView(double radians) { camera_.vertical_fov = radians; }

 private:
  /// The direction that the camera faces once it has turned right and down by these angles.
  [[nodiscard]] glm::dvec3 turned(glm::dvec2 angles) const;
  void place(const glm::dvec3& eye, const glm::dvec3& forward);

  MyrCamera camera_{};
  double distance_ = 1.0;
  double scene_size_ = 1.0;
};

}  // namespace app::viewer
