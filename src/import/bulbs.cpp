#include "import/bulbs.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/transformed_box.h"

namespace myr::import {
namespace {

/// Metres from a light. What seals it further out is a room.
constexpr double kLargestBulb = 0.15;
constexpr std::size_t kRays = 32;
constexpr std::ptrdiff_t kMostOpenRays = 3;  // a bulb's neck
/// For what bulges between the rays.
constexpr double kMargin = 1.25;
/// It keeps the search to seconds, however many copies of a dense mesh stand around lights.
constexpr std::size_t kMostSteps = std::size_t{1} << 28U;

using Bounds = BasicBox<double>;

/// On a Fibonacci spiral over the sphere.
std::array<glm::dvec3, kRays> evenDirections() {
  std::array<glm::dvec3, kRays> directions{};
  for (std::size_t i = 0; i < kRays; ++i) {
    const double y = 1.0 - (static_cast<double>((2 * i) + 1) / kRays);
    const double angle = 2.399963229728653 * static_cast<double>(i);
    const double across = std::sqrt(1.0 - (y * y));
    directions[i] = {across * std::cos(angle), y, across * std::sin(angle)};
  }
  return directions;
}

/// Rays all around a light.
struct Probe {
  [[nodiscard]] bool isNear(const Bounds& box) const {
    return glm::distance(glm::clamp(position, box.min, box.max), position) < kLargestBulb;
  }

  void meet(const glm::dmat3& corners) {
    static const std::array kDirections = evenDirections();
    const glm::dmat3 offsets = corners - glm::dmat3(position, position, position);
    if (glm::determinant(offsets) == 0.0) return;
    // A ray meets the triangle if it is a mix of the corners' offsets in which none is negative.
    const glm::dmat3 to_weights = glm::inverse(offsets);
    for (std::size_t i = 0; i < kRays; ++i) {
      const glm::dvec3 weights = to_weights * kDirections[i];
      if (std::min({weights.x, weights.y, weights.z}) >= 0.0)
        nearness[i] = std::max(nearness[i], weights.x + weights.y + weights.z);
    }
  }

  void fitLight() {
    const std::span sealed(nearness.begin(), std::ranges::remove_if(nearness, [](double each) {
                                               return each * kLargestBulb < 1.0;
                                             }).begin());
    if (std::ssize(sealed) + kMostOpenRays >= std::ssize(nearness))
      light->radius = static_cast<float>(kMargin / std::ranges::min(sealed));
  }

  Light* light;
  glm::dvec3 position;
  std::array<double, kRays> nearness{};  ///< One over the distance to each ray's first hit.
};

double xOf(const Probe& probe) { return probe.position.x; }

/// Of probes that are in order of X, those that may be near a box.
std::span<Probe> besideBox(std::span<Probe> probes, const Bounds& box) {
  return {std::ranges::lower_bound(probes, box.min.x - kLargestBulb, {}, xOf),
          std::ranges::upper_bound(probes, box.max.x + kLargestBulb, {}, xOf)};
}

/// Returns the steps that it took.
std::size_t meetMesh(std::span<Probe> probes, const TriangleMesh& mesh, const glm::dmat4& transform) {
  std::size_t steps = 0;
  for (const glm::uvec3& triangle : mesh.triangles) {
    glm::dmat3 corners;
    Bounds bounds;
    for (int i = 0; i < 3; ++i) {
      corners[i] = transform * glm::dvec4(mesh.positions[triangle[i]], 1.0);
      bounds.add(corners[i]);
    }
    const std::span<Probe> beside = besideBox(probes, bounds);
    for (Probe& probe : beside) {
      if (probe.isNear(bounds)) probe.meet(corners);
    }
    steps += 1 + beside.size();
  }
  return steps;
}

}  // namespace

void fitLightsToBulbs(Source& source) {
  SceneDescription& scene = source.scene;
  if (scene.lights.empty()) return;
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  std::vector<Probe> probes;
  for (Light& light : scene.lights) {
    const glm::dvec3 position = world[light.node][3];
    if (light.kind != LightKind::kDirectional && light.radius == 0.0F && isFinite(position))
      probes.push_back({&light, position});
  }
  if (probes.empty()) return;
  std::ranges::sort(probes, {}, xOf);

  std::vector<Box> boxes(source.meshes.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const glm::vec3& position : source.meshes[i].positions) boxes[i].add(position);
  }
  std::size_t steps = 0;
  for (std::size_t node = 0; node < world.size() && steps < kMostSteps; ++node) {
    const std::uint32_t index = scene.nodes[node].mesh;
    if (index == kNone || scene.nodes[node].skin != kNone || boxes[index].empty()) continue;
    glm::dmat4 transform = world[node];
    transform[3] = transform * glm::dvec4(source.meshes[index].origin, 1.0);
    const Bounds bounds = transformed(boxes[index], transform, 0.0);
    const std::span<Probe> beside = besideBox(probes, bounds);
    steps += beside.size();
    if (std::ranges::any_of(beside, [&](const Probe& probe) { return probe.isNear(bounds); }))
      steps += meetMesh(beside, source.meshes[index], transform);
  }
  for (Probe& probe : probes) probe.fitLight();
}

}  // namespace myr::import
