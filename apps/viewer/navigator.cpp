#include "viewer/navigator.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "common/cameras.h"

namespace app::viewer {
namespace {

constexpr double kOrbitRadians = 3.5;  ///< For a drag as long as the picture is high.
constexpr double kSteepest = 1.56;
constexpr double kZoomPerNotch = 0.85;
/// Distances to the pivot, in sizes of the scene.
constexpr double kNearest = 1.0e-12;
constexpr double kFurthest = 1.0e5;

}  // namespace

Eye::Eye(const MyrCamera& camera)
    : lens(camera),
      position(glm::make_vec3(camera.position)),
      forward(glm::normalize(glm::make_vec3(camera.forward))),
      right(glm::normalize(glm::cross(forward, glm::make_vec3(camera.up)))),
      up(glm::cross(right, forward)) {}

double Eye::halfHeightAt(double depth) const {
  return lens.orthographic_height > 0.0 ? lens.orthographic_height / 2.0 : depth * std::tan(lens.vertical_fov / 2.0);
}

glm::dvec3 Eye::toView(const glm::dvec3& world) const { return (world - position) * glm::dmat3(right, up, forward); }

glm::dvec2 Eye::project(const glm::dvec3& view) const {
  return glm::dvec2(view.x, -view.y) / (2.0 * halfHeightAt(view.z));
}

glm::dvec3 Eye::unproject(glm::dvec2 offset, double depth) const {
  return position + (forward * depth) + (((right * offset.x) - (up * offset.y)) * 2.0 * halfHeightAt(depth));
}

void Navigator::jumpTo(const MyrCamera& camera, const Contents& contents) {
  const double diagonal = glm::distance(contents.bounds_min, contents.bounds_max);
  camera_ = camera;
  scene_size_ = diagonal > 0.0 ? diagonal : 1.0;
  distance_ = std::max(Eye(camera).toView((contents.bounds_min + contents.bounds_max) / 2.0).z, 0.05 * scene_size_);
}

void Navigator::focusAt(const glm::dvec3& point) {
  distance_ = std::max(Eye(camera_).toView(point).z, kNearest * scene_size_);
}

void Navigator::pivotOn(const glm::dvec3& point) {
  const Eye eye(camera_);
  distance_ = std::max(glm::distance(eye.position, point), kNearest * scene_size_);
  if (point != eye.position) place(eye.position, glm::normalize(point - eye.position));
}

void Navigator::frame(const Bounds& box, double aspect) {
  constexpr double kFill = 0.85;
  const Eye eye(camera_);
  const glm::dvec3 half_size = glm::max((box.max - box.min) / 2.0, kNearest * scene_size_);
  const auto reach = [&](const glm::dvec3& way) { return glm::dot(glm::abs(way), half_size); };
  if (camera_.orthographic_height > 0.0) {
    camera_.orthographic_height = 2.0 * std::max(reach(eye.up), reach(eye.right) / aspect) / kFill;
    distance_ = camera_.near_plane + scene_size_ + reach(eye.forward);
  } else {
    // Each side of the view has to clear the corner of the box that reaches furthest toward it.
    const double rise = kFill * eye.halfHeightAt(1.0);
    distance_ = 0.0;
    for (const glm::dvec3& side : {eye.up / rise, eye.right / (rise * aspect)}) {
      distance_ = std::max({distance_, reach(side - eye.forward), reach(side + eye.forward)});
    }
  }
  place(((box.min + box.max) / 2.0) - (eye.forward * distance_), eye.forward);
}

void Navigator::orbit(glm::dvec2 drag) {
  const Eye eye(camera_);
  const glm::dvec3 forward = turned(drag * kOrbitRadians);
  place(eye.position + ((eye.forward - forward) * distance_), forward);
}

void Navigator::look(glm::dvec2 drag) {
  const Eye eye(camera_);
  place(eye.position, turned(drag * 2.0 * std::atan(2.0 * eye.halfHeightAt(distance_) / distance_)));
}

void Navigator::pan(glm::dvec2 drag) {
  const Eye eye(camera_);
  place(eye.position + (((eye.up * drag.y) - (eye.right * drag.x)) * 2.0 * eye.halfHeightAt(distance_)), eye.forward);
}

void Navigator::zoom(double notches) {
  const double factor = std::pow(kZoomPerNotch, notches);
  if (camera_.orthographic_height > 0.0) {
    camera_.orthographic_height =
        std::clamp(camera_.orthographic_height * factor, kNearest * scene_size_, kFurthest * scene_size_);
    return;
  }
  const Eye eye(camera_);
  const double before = distance_;
  distance_ = std::clamp(distance_ * factor, kNearest * scene_size_, kFurthest * scene_size_);
  place(eye.position + (eye.forward * (before - distance_)), eye.forward);
}

void Navigator::fly(const glm::dvec3& step) {
  const Eye eye(camera_);
  place(eye.position + (glm::dmat3(eye.right, {0.0, 1.0, 0.0}, eye.forward) * step * distance_), eye.forward);
}

glm::dvec3 Navigator::turned(glm::dvec2 angles) const {
  // The heading comes from the right, which is still level when the camera looks straight down.
  const Eye eye(camera_);
  const double heading = std::atan2(eye.right.z, eye.right.x) + angles.x;
  const double pitch = std::clamp(std::asin(std::clamp(eye.forward.y, -1.0, 1.0)) - angles.y, -kSteepest, kSteepest);
  return {std::sin(heading) * std::cos(pitch), std::sin(pitch), -std::cos(heading) * std::cos(pitch)};
}

void Navigator::place(const glm::dvec3& eye, const glm::dvec3& forward) {
  const bool orthographic = camera_.orthographic_height > 0.0;
  const double near_plane = orthographic ? camera_.near_plane : 1.0e-3 * std::min(distance_, 0.1 * scene_size_);
  MyrCamera placed = lookAt(glm::dvec3(0.0), forward, camera_.vertical_fov, near_plane);
  std::copy_n(&eye.x, 3, placed.position);
  if (orthographic) {
    placed.orthographic_height = camera_.orthographic_height;
    placed.far_plane = std::max(camera_.far_plane, near_plane + distance_ + scene_size_);
  }
  camera_ = placed;
}

}  // namespace app::viewer
