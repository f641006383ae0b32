#include "import/arrange.h"

#include <glm/gtc/quaternion.hpp>

#include <utility>

namespace myr::import {
namespace {

/// A turn and an even scale, which a node's translation, rotation and scale can each take up on their own.
struct Similarity {
  glm::dquat turn;
  double scale;

  [[nodiscard]] glm::dvec4 apply(Property property, const glm::dvec4& value) const {
    if (property == Property::kScale) return value * scale;
    if (property == Property::kTranslation) return {turn * glm::dvec3(value) * scale, 0.0};
    const glm::dquat turned = turn * glm::dquat::wxyz(value.w, value.x, value.y, value.z);
    return {turned.x, turned.y, turned.z, turned.w};
  }

  /// It is linear, so it holds for the slopes of cubic keys too.
  void apply(Track& track) const {
    const int width = track.property == Property::kRotation ? 4 : 3;
    for (std::span rest(track.values); !rest.empty(); rest = rest.subspan(static_cast<std::size_t>(width))) {
      glm::dvec4 value(0.0);
      for (int i = 0; i < width; ++i) value[i] = rest[static_cast<std::size_t>(i)];
      value = apply(track.property, value);
      for (int i = 0; i < width; ++i) rest[static_cast<std::size_t>(i)] = static_cast<float>(value[i]);
    }
  }
};

/// The shortest turn that takes `up` to +Y; a half turn about X if it points down.
glm::dquat turnUpright(const glm::dvec3& up) {
  if (up.y == -1.0) return glm::dquat::wxyz(0.0, 1.0, 0.0, 0.0);
  return glm::normalize(glm::dquat::wxyz(1.0 + up.y, -up.z, 0.0, up.x));
}

}  // namespace

void reorient(SceneDescription& scene, double scale, const glm::dvec3& up) {
  const Similarity change{.turn = turnUpright(up), .scale = scale};
  glm::dmat3 linear = glm::mat3_cast(change.turn);
  for (int axis = 0; axis < 3; ++axis) {
    // A quarter turn is exact as a matrix, though not as a quaternion.
    constexpr double kRounding = 1.0e-12;
    if (glm::distance(linear[axis], glm::round(linear[axis])) < kRounding) linear[axis] = glm::round(linear[axis]);
  }
  for (SceneNode& node : scene.nodes) {
    if (node.parent != kNone) continue;
    node.parent_from_node = glm::dmat4(linear * scale) * node.parent_from_node;
    if (!node.parts) continue;
    node.parts = {.translation = node.parent_from_node[3],
                  .rotation = change.apply(Property::kRotation, node.parts->rotation),
                  .scale = glm::dvec3(node.parts->scale) * scale};
  }
  for (Clip& clip : scene.clips) {
    for (Track& track : clip.tracks) {
      if (scene.nodes[track.node].parent == kNone && track.property != Property::kMorphWeights) change.apply(track);
    }
  }
  const auto enlarge = [&](float& metres) { metres = static_cast<float>(metres * scale); };
  for (Light& light : scene.lights) {
    enlarge(light.range);
    enlarge(light.radius);
  }
  for (Material& material : scene.materials) enlarge(material.lobes.attenuation_distance);
  for (Camera& lens : scene.cameras) {
    for (float* length : {&lens.orthographic_height, &lens.near_plane, &lens.far_plane}) {
      *length = static_cast<float>(*length * scale);
    }
  }
}

void moveOriginsIntoNodes(Source& source) {
  std::vector<SceneNode>& nodes = source.scene.nodes;
  const std::vector<glm::dmat4> world = source.scene.worldTransforms();
  std::vector<glm::dvec3> moved(source.meshes.size(), glm::dvec3(0.0));
  for (std::size_t i = 0; i < world.size(); ++i) {
    if (nodes[i].mesh == kNone || glm::dmat3(glm::mat3(world[i])) == glm::dmat3(world[i])) continue;
    moved[nodes[i].mesh] += std::exchange(source.meshes[nodes[i].mesh].origin, glm::dvec3(0.0));
  }
  for (std::uint32_t i = 0; i < world.size(); ++i) {
    if (nodes[i].mesh == kNone || moved[nodes[i].mesh] == glm::dvec3(0.0)) continue;
    SceneNode child{.name = nodes[i].name, .parent = i, .mesh = std::exchange(nodes[i].mesh, kNone)};
    child.parent_from_node[3] = {moved[child.mesh], 1.0};
    nodes.push_back(std::move(child));
  }
}

}  // namespace myr::import
