#include "common/cameras.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/spline.hpp>

#include <algorithm>
#include <array>

#include "common/failure.h"
#include "common/terminal.h"

namespace app {
namespace {

/// The share of the view that a framed scene fills.
constexpr double kFill = 0.94;

MyrCamera place(const glm::dvec3& eye, const glm::dvec3& forward, const glm::dvec3& up) {
  return {.struct_size = sizeof(MyrCamera),
          .position = {eye.x, eye.y, eye.z},
          .forward = {forward.x, forward.y, forward.z},
          .up = {up.x, up.y, up.z}};
}

double diagonalOf(const Contents& contents) {
  const double diagonal = glm::distance(contents.bounds_min, contents.bounds_max);
  return diagonal > 0.0 ? diagonal : 1.0;
}

}  // namespace

MyrCamera lookAt(const glm::dvec3& eye, const glm::dvec3& target, double vertical_fov, double near_plane) {
  const glm::dvec3 forward = glm::normalize(target - eye);
  const bool vertical = glm::length(glm::dvec2(forward.x, forward.z)) < 1.0e-9;
  MyrCamera camera = place(eye, forward, vertical ? glm::dvec3(0.0, 0.0, forward.y) : glm::dvec3(0.0, 1.0, 0.0));
  camera.vertical_fov = vertical_fov;
  camera.near_plane = near_plane;
  return camera;
}

MyrCamera lookAtScene(const Contents& contents, const glm::dvec3& eye, const glm::dvec3& target, double vertical_fov) {
  const double near_plane = std::min({0.01, 1.0e-3 * diagonalOf(contents), 1.0e-2 * glm::distance(eye, target)});
  return lookAt(eye, target, vertical_fov, near_plane);
}

MyrCamera frameScene(const Contents& contents, double vertical_fov, glm::uvec2 size, bool all_round) {
  const glm::dvec3 back = glm::normalize(glm::dvec3(0.45, 0.35, 1.0));
  const glm::dvec3 right = glm::normalize(glm::cross({0.0, 1.0, 0.0}, back));
  const glm::dvec3 up = glm::cross(back, right);
  const double rise = kFill * std::tan(vertical_fov / 2.0);
  const double run = rise * size.x / size.y;

  // Each side of the view has to clear the corner of the box that reaches furthest toward it.
  const glm::dvec3 half_size = (contents.bounds_max - contents.bounds_min) / 2.0;
  double distance = 0.1 * diagonalOf(contents);
  for (const glm::dvec3& side : {right / run, -right / run, up / rise, -up / rise}) {
    const glm::dvec3 out = glm::abs(back + side);
    const double swept = (std::hypot(out.x, out.z) * std::hypot(half_size.x, half_size.z)) + (out.y * half_size.y);
    distance = std::max(distance, all_round ? swept : glm::dot(out, half_size));
  }
  const glm::dvec3 center = contents.bounds_min + half_size;
  return lookAtScene(contents, center + (back * distance), center, vertical_fov);
}

MyrCamera circled(MyrCamera camera, const glm::dvec3& center, double angle) {
  const glm::dmat3 turn = glm::rotate(glm::dmat4(1.0), angle, {0.0, 1.0, 0.0});
  const auto set = [](double* to, const glm::dvec3& value) { std::copy_n(glm::value_ptr(value), 3, to); };
  set(camera.position, center + (turn * (glm::make_vec3(camera.position) - center)));
  set(camera.forward, turn * glm::make_vec3(camera.forward));
  set(camera.up, turn * glm::make_vec3(camera.up));
  return camera;
}

MyrCamera cameraFromPose(const glm::dmat4& world_from_camera) {
  // Poses are often saved with four digits, or fewer.
  constexpr double kTolerance = 0.01;
  checkAffine(world_from_camera);
  const glm::dmat3 axes(world_from_camera);
  const glm::dmat3 excess = (glm::transpose(axes) * axes) - glm::dmat3(1.0);
  if (glm::length(excess[0]) + glm::length(excess[1]) + glm::length(excess[2]) > kTolerance) {
    throw UsageError("it scales or shears, and a camera can only turn and move");
  }
  if (glm::determinant(axes) < 0.0) throw UsageError("it mirrors, and a camera can only turn and move");
  return place(world_from_camera[3], -axes[2], axes[1]);
}

glm::mat4 pinholeProjection(const glm::dvec2& focal_lengths, const glm::dvec2& center, glm::uvec2 size,
                            double near_plane) {
  const glm::dvec2 scale = 2.0 * focal_lengths / glm::dvec2(size);
  return glm::dmat4({scale.x, 0.0, 0.0, 0.0}, {0.0, -scale.y, 0.0, 0.0},
                    {1.0 - (2.0 * center / glm::dvec2(size)), 0.0, -1.0}, {0.0, 0.0, near_plane, 0.0});
}

MyrCamera cameraOf(const Contents& contents, const MyrNode& node) {
  const glm::dmat4 world = toMatrix(node.world_from_node);
  const MyrLens& lens = contents.lenses[node.lens];
  MyrCamera camera = place(world[3], -glm::normalize(world[2]), glm::normalize(world[1]));
  camera.vertical_fov = lens.vertical_fov;
  camera.orthographic_height = lens.orthographic_height;
  camera.near_plane = lens.near_plane > 0.0F || lens.orthographic_height > 0.0F ? lens.near_plane : 0.01;
  camera.far_plane = lens.far_plane;
  return camera;
}

std::vector<std::string> cameraNames(const Contents& contents) {
  std::vector<std::string> names;
  for (const MyrNode& node : contents.cameras) {
    const std::string own = *node.name != '\0' ? node.name : contents.lenses[node.lens].name;
    names.push_back(own.empty() ? std::to_string(names.size()) : own);
  }
  return names;
}

MyrCamera findCamera(const Contents& contents, const std::string& name) {
  for (const MyrNode& node : contents.cameras) {
    if (name == node.name || name == contents.lenses[node.lens].name) return cameraOf(contents, node);
  }
  for (std::size_t i = 0; i < contents.cameras.size(); ++i) {
    if (name == std::to_string(i)) return cameraOf(contents, contents.cameras[i]);
  }
  throw Failure("it has no camera \"{}\"; it has {}", name, listed(cameraNames(contents)));
}

MyrCamera flyThrough(const Contents& contents, double along) {
  const auto last = static_cast<double>(contents.cameras.size() - 1);
  const double leg = std::floor(along * last);
  std::array<glm::dvec3, 4> eyes{};
  std::array<glm::dvec3, 4> forwards{};
  double near_plane = std::numeric_limits<double>::max();
  for (std::size_t i = 0; i < eyes.size(); ++i) {
    const auto stop = static_cast<std::size_t>(std::clamp(leg + static_cast<double>(i) - 1.0, 0.0, last));
    const MyrCamera camera = cameraOf(contents, contents.cameras[stop]);
    eyes[i] = glm::make_vec3(camera.position);
    forwards[i] = glm::make_vec3(camera.forward);
    near_plane = std::min(near_plane, camera.near_plane);
  }
  const MyrCamera first = cameraOf(contents, contents.cameras.front());
  const double t = (along * last) - leg;
  const auto interpolate = [t](const std::array<glm::dvec3, 4>& p) {
    return glm::catmullRom(p[0], p[1], p[2], p[3], t);
  };
  const glm::dvec3 eye = interpolate(eyes);
  MyrCamera camera = lookAt(eye, eye + interpolate(forwards), first.vertical_fov, near_plane);
  camera.orthographic_height = first.orthographic_height;
  camera.far_plane = first.far_plane;
  return camera;
}

}  // namespace app
