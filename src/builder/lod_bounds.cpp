#include "builder/lod_bounds.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <vector>

namespace myr::builder {
namespace {

/// About a hundred times the rounding of the few operations in the LOD test.
constexpr double kSphereSlack = 1.0e-5;
constexpr float kErrorSlack = 1.0e-4F;

layout::Node makeNode(const Box& box, std::span<const glm::vec4> spheres, float error) {
  const meshopt_Bounds fitted = meshopt_computeSphereBounds(&spheres.front().x, spheres.size(), sizeof(glm::vec4),
                                                            &spheres.front().w, sizeof(glm::vec4));
  const glm::dvec3 center(fitted.center[0], fitted.center[1], fitted.center[2]);
  double radius = 0.0;
  for (const glm::dvec4 sphere : spheres) {
    radius = std::max(radius, glm::distance(center, glm::dvec3(sphere)) + sphere.w);
  }
  radius += kSphereSlack * (radius + glm::length(center));
  return {.center = box.center(),
          .error = error,
          .half_size = box.size() / 2.0F,
          .link = layout::kNoLink,
          .sphere = glm::dvec4(center, radius)};
}

}  // namespace

layout::Node boundVertices(std::span<const Vertex> vertices) {
  Box box;
  std::vector<glm::vec4> points;
  for (const Vertex& vertex : vertices) {
    box.add(vertex.position);
    points.emplace_back(vertex.position, 0.0F);
  }
  return makeNode(box, points, 0.0F);
}

layout::Node enclose(std::span<const layout::Node> parts) {
  Box box;
  std::vector<glm::vec4> spheres;
  float error = 0.0F;
  for (const layout::Node& part : parts) {
    box.add(part.center - part.half_size);
    box.add(part.center + part.half_size);
    spheres.push_back(part.sphere);
    error = std::max(error, part.error);
  }
  return makeNode(box, spheres, error * (1.0F + kErrorSlack));
}

}  // namespace myr::builder
