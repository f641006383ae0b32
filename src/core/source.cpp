#include "core/source.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/dual_bone.h"
#include "core/error.h"
#include "core/transformed_box.h"

namespace myr {
namespace {

constexpr std::size_t kRunVertices = 256;
/// A forest on flat ground has every instance at its edge. After this much work, their boxes serve for their vertices.
constexpr std::size_t kMostExactSteps = std::size_t{1} << 27U;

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
  const BasicBox<double> placed = transformed(box, transform, kRounding);
  return glm::any(glm::lessThan(placed.min, bounds.min)) || glm::any(glm::greaterThan(placed.max, bounds.max));
}

/// Returns how many boxes and vertices it looked at.
std::size_t addVertices(const TriangleMesh& mesh, const MeshBoxes& boxes, const glm::dmat4& transform,
                        BasicBox<double>& bounds) {
  std::size_t steps = boxes.runs.size();
  for (std::size_t run = 0; run < boxes.runs.size(); ++run) {
    if (!mayReachOutside(boxes.runs[run], transform, bounds)) continue;
    const auto rest = std::span(mesh.positions).subspan(run * kRunVertices);
    for (const glm::vec3& position : rest.first(std::min(rest.size(), kRunVertices))) {
      bounds.add(transform * glm::dvec4(position, 1.0));
      ++steps;
    }
  }
  return steps;
}

/// `transforms` are the node's placements, and `dual_bones` the first of them.
glm::dvec3 posedVertex(const TriangleMesh& mesh, std::size_t vertex, const SceneNode& node,
                       std::span<const glm::dmat4> transforms, std::span<const DualBone> dual_bones) {
  const MeshDeformation& deformation = mesh.deformation;
  glm::dvec3 morphed = mesh.origin + glm::dvec3(mesh.positions[vertex]);
  for (std::size_t target = 0; target < deformation.morph_count; ++target) {
    const double weight = node.morph_weights[target];
    if (weight != 0.0)
      morphed += weight * glm::dvec3(deformation.morph_positions[(target * deformation.rows) + vertex]);
  }
  if (node.skin == kNone) return transforms.front() * glm::dvec4(morphed, 1.0);
  glm::dvec4 sum(0.0);
  DualBlend dual;
  for (std::size_t i = vertex * deformation.influences; i < (vertex + 1) * deformation.influences; ++i) {
    if (deformation.joints[i] < dual_bones.size()) {
      dual.add(dual_bones[deformation.joints[i]], deformation.weights[i]);
    } else {
      sum += transforms[deformation.joints[i]] * glm::dvec4(morphed, 1.0) * double{deformation.weights[i]};
    }
  }
  sum += dual.apply(morphed);
  return sum / sum.w;
}

BasicBox<double> posedBounds(const Source& source, std::size_t index, std::span<const glm::dmat4> world) {
  const SceneNode& node = source.scene.nodes[index];
  const TriangleMesh& mesh = source.meshes[node.mesh];
  const std::vector<glm::dmat4> transforms = source.scene.placements(index, world);
  const auto dual = std::span(transforms).first(std::min<std::size_t>(mesh.deformation.dual_joints, transforms.size()));
  const std::vector<DualBone> dual_bones(dual.begin(), dual.end());
  BasicBox<double> bounds;
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const glm::dvec3 posed = posedVertex(mesh, i, node, transforms, dual_bones);
    checkData(isFinite(glm::vec3(posed)), "node {} lies too far away, or is too large", index);
    bounds.add(posed);
  }
  return bounds;
}

}  // namespace

std::uint32_t TriangleMesh::uvSetCount() const {
  std::uint32_t count = kMaxUvSets;
  while (count > 1 && &uvSet(count - 1) == &uvs) --count;
  return uvs.empty() ? 0 : count;
}

const std::vector<glm::vec2>& TriangleMesh::uvSet(std::uint32_t set) const {
  if (set == 0) return uvs;
  const std::vector<glm::vec2>& own = set == 1 ? second_uvs : more_uvs[set - 2];
  return own.empty() ? uvs : own;
}

std::shared_ptr<const Image> SourceImage::load() const {
  if (make) return std::make_shared<Image>(image.size, image.kind, make());
  return {std::shared_ptr<void>(), &image};
}

std::vector<ImageKind> Source::imageKinds() const {
  std::vector<ImageKind> kinds(images.size());
  std::ranges::transform(images, kinds.begin(), [](const SourceImage& each) { return each.image.kind; });
  return kinds;
}

void Source::validate() const {
  scene.validate(meshes.size(), imageKinds());
  std::vector<MeshNeeds> needs;
  for (const TriangleMesh& mesh : meshes) {
    const std::vector<std::uint16_t>& joints = mesh.deformation.joints;
    needs.push_back({.joints = joints.empty() ? 0 : std::size_t{std::ranges::max(joints)} + 1,
                     .morph_weights = mesh.deformation.morph_count});
  }
  scene.validateAnimation(needs);
}

void Source::measureBounds() {
  const std::vector<MeshBoxes> boxes(meshes.begin(), meshes.end());
  const std::vector<glm::dmat4> world = scene.worldTransforms();
  BasicBox<double> bounds;
  std::vector<std::pair<std::uint32_t, glm::dmat4>> rigid;
  for (std::size_t node = 0; node < world.size(); ++node) {
    const std::uint32_t index = scene.nodes[node].mesh;
    if (index == kNone) continue;
    const TriangleMesh& mesh = meshes[index];
    if (!mesh.deformation.empty()) {
      bounds.add(posedBounds(*this, node, world));
      continue;
    }
    glm::dmat4 transform = world[node];
    transform[3] = transform * glm::dvec4(mesh.origin, 1.0);
    checkData(isFinite(glm::mat4(transform)), "node {} lies too far away, or is too large", node);
    // With a vertex of each in the bounds, only the instances at the scene's edge need a closer look.
    if (!mesh.positions.empty()) bounds.add(transform * glm::dvec4(mesh.positions.front(), 1.0));
    rigid.emplace_back(index, transform);
  }

  std::size_t steps = 0;
  for (const auto& [index, transform] : rigid) {
    if (!mayReachOutside(boxes[index].whole, transform, bounds)) continue;
    if (steps < kMostExactSteps) {
      steps += addVertices(meshes[index], boxes[index], transform, bounds);
    } else {
      bounds.add(transformed(boxes[index].whole, transform, 0.0));
    }
  }
  if (!bounds.empty()) scene.bounds = bounds;
}

}  // namespace myr
