#include "host/dolly.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/cameras.h"
#include "common/failure.h"
#include "host/picture_measures.h"

namespace app {
namespace {

constexpr double kStep = 1.005;

/// The share of the view's width and height that the scene's box spans; without limit if it reaches the camera.
glm::dvec2 shareOfView(const Contents& contents, const MyrCamera& camera, glm::uvec2 size) {
  const glm::dvec3 forward = glm::normalize(glm::make_vec3(camera.forward));
  const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up)));
  glm::dvec2 least(1.0e30);
  glm::dvec2 most(-1.0e30);
  for (int i = 0; i < 8; ++i) {
    const glm::dvec3 corner = glm::mix(contents.bounds_min, contents.bounds_max, glm::bvec3(i & 1, i & 2, i & 4));
    const glm::dvec3 seen =
        (corner - glm::make_vec3(camera.position)) * glm::dmat3(right, glm::cross(right, forward), forward);
    if (seen.z <= 0.0) return glm::dvec2(1.0e30);
    least = glm::min(least, glm::dvec2(seen) / seen.z);
    most = glm::max(most, glm::dvec2(seen) / seen.z);
  }
  return (most - least) / (2.0 * std::tan(camera.vertical_fov / 2.0)) * glm::dvec2(1.0 * size.y / size.x, 1.0);
}

}  // namespace

std::vector<MyrCamera> planDolly(const Contents& contents, const MyrCamera& start, glm::uvec2 size,
                                 double least_pixels) {
  const glm::dvec3 center = (contents.bounds_min + contents.bounds_max) / 2.0;
  const glm::dvec3 back = -glm::normalize(glm::make_vec3(start.forward));
  double distance = glm::distance(contents.bounds_min, contents.bounds_max) / 16.0;
  if (distance == 0.0) throw Failure("the scene shows no mesh to back away from");
  std::vector<MyrCamera> cameras;
  for (glm::dvec2 span(1.0e30); cameras.size() < 2 || span.y * size.y > least_pixels; distance *= kStep) {
    const MyrCamera camera = lookAtScene(contents, center + (back * distance), center, start.vertical_fov);
    span = shareOfView(contents, camera, size);
    if (std::max(span.x, span.y) <= 1.0) cameras.push_back(camera);
  }
  return cameras;
}

std::vector<double> measureSteps(Renderer& renderer, const Target& target, const std::vector<MyrCamera>& cameras) {
  renderer.settle(cameras.front());
  std::vector<double> differences;
  Picture before;
  for (const MyrCamera& camera : cameras) {
    renderer.draw(camera, Outputs::kColor);
    Picture now = target.read();
    if (!before.color.empty()) differences.push_back(differenceOf(before, now).mean);
    before = std::move(now);
  }
  return differences;
}

}  // namespace app
