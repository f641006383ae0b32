#include "core/source.h"

#include <algorithm>
#include <span>

#include "core/error.h"

namespace myr {
namespace {

constexpr std::size_t kRunVertices = 256;

/// Boxes around a mesh, and around each run of its vertices.
struct MeshBoxes {
  explicit MeshBoxes(const TriangleMesh& mesh) : runs(divideRoundingUp(mesh.positions.size(), kRunVertices)) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) runs[i / kRunVertices].add(mesh.positions[i]);
    for (const Box& run : runs) whole.add(run);
  }

  Box whole;
  std::vector<Box> runs;
};

/// False if `box`, once transformed, lies in `bounds`, but for rounding.
bool mayReachOutside(const Box& box, const glm::dmat4& transform, const BasicBox<double>& bounds) {
  constexpr double kRounding = 1.0e-6;
  const glm::dvec3 center = transform * glm::dvec4((glm::dvec3(box.min) + glm::dvec3(box.max)) / 2.0, 1.0);
  const glm::dmat3 spread(glm::abs(transform[0]), glm::abs(transform[1]), glm::abs(transform[2]));
  const glm::dvec3 reach = spread * (glm::dvec3(box.max) - glm::dvec3(box.min)) * (0.5 - kRounding);
  return glm::any(glm::lessThan(center - reach, bounds.min)) || glm::any(glm::greaterThan(center + reach, bounds.max));
}

}  // namespace

std::vector<ImageKind> Source::imageKinds() const {
  std::vector<ImageKind> kinds(images.size());
  std::ranges::transform(images, kinds.begin(), [](const SourceImage& each) { return each.image.kind; });
  return kinds;
}

void Source::measureBounds() {
  const std::vector<MeshBoxes> boxes(meshes.begin(), meshes.end());
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  BasicBox<double> bounds;
  for (std::size_t node = 0; node < world.size(); ++node) {
    const std::uint32_t index = scene.nodes[node].mesh;
    if (index == kNone) continue;
    const TriangleMesh& mesh = meshes[index];
    glm::dmat4 transform = world[node];
    transform[3] = transform * glm::dvec4(mesh.origin, 1.0);
    checkData(isFinite(glm::mat4(transform)), "node {} lies too far away, or is too large", node);
    if (!mayReachOutside(boxes[index].whole, transform, bounds)) continue;

    for (std::size_t run = 0; run < boxes[index].runs.size(); ++run) {
      if (!mayReachOutside(boxes[index].runs[run], transform, bounds)) continue;
      const auto rest = std::span(mesh.positions).subspan(run * kRunVertices);
      for (const glm::vec3& position : rest.first(std::min(rest.size(), kRunVertices))) {
        bounds.add(transform * glm::dvec4(position, 1.0));
      }
    }
  }
  if (!bounds.empty()) scene.bounds = bounds;
}

}  // namespace myr
