#include "builder/lod_bounds.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <vector>

namespace myr::builder {
namespace {

/// About a hundred times the rounding of the few operations in the LOD test.
constexpr double kSphereSlack = 1.0e-5;
constexpr float kErrorSlack = 1.0e-4F;

/// Within this of zero, a float holds the middle of two whole numbers exactly.
constexpr double kExactSteps = 1 << 22;
/// Further out, a box is grown by this share of its reach: several times what a shader's arithmetic can lose.
constexpr double kBoxSlack = 1.0e-6;

/// `box` has whole corners.
layout::Node makeNode(const BasicBox<double>& box, std::span<const glm::vec4> spheres, float error) {
  const meshopt_Bounds fitted = meshopt_computeSphereBounds(&spheres.front().x, spheres.size(), sizeof(glm::vec4),
                                                            &spheres.front().w, sizeof(glm::vec4));
  const glm::dvec3 center(fitted.center[0], fitted.center[1], fitted.center[2]);
  double radius = 0.0;
  for (const glm::dvec4 sphere : spheres) {
    radius = std::max(radius, glm::distance(center, glm::dvec3(sphere)) + sphere.w);
  }
  radius += kSphereSlack * (radius + glm::length(center));
  const glm::dvec3 reach = glm::max(-box.min, box.max);
  const double furthest = std::max({reach.x, reach.y, reach.z});
  return {.center = box.center(),
          .error = error,
          .half_size = (box.size() / 2.0) + (furthest > kExactSteps ? kBoxSlack * furthest : 0.0),
          .link = layout::kNoLink,
          .sphere = glm::dvec4(center, radius)};
}

}  // namespace

layout::Node boundVertices(std::span<const Vertex> vertices) {
  BasicBox<double> box;
  std::vector<glm::vec4> points;
  points.reserve(vertices.size());
  for (const Vertex& vertex : vertices) {
    box.add(vertex.position);
    points.emplace_back(vertex.position, 0.0F);
  }
  return makeNode({glm::floor(box.min), glm::ceil(box.max)}, points, 0.0F);
}

layout::Node enclose(std::span<const layout::Node> parts) {
  BasicBox<double> box;
  std::vector<glm::vec4> spheres;
  float error = 0.0F;
  for (const layout::Node& part : parts) {
    box.add(glm::dvec3(part.center) - glm::dvec3(part.half_size));
    box.add(glm::dvec3(part.center) + glm::dvec3(part.half_size));
    spheres.push_back(part.sphere);
    error = std::max(error, part.error);
  }
  return makeNode(box, spheres, error * (1.0F + kErrorSlack));
}

}  // namespace myr::builder
