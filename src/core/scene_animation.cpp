// The parts of a scene description that move: node parts, skins and clips.
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/scene_description.h"

namespace myr {
namespace {

glm::dquat toUnitQuaternion(const glm::dvec4& rotation) {
  return glm::normalize(glm::dquat::wxyz(rotation.w, rotation.x, rotation.y, rotation.z));
}

glm::vec4 toVector(const glm::dquat& rotation) { return glm::dvec4(rotation.x, rotation.y, rotation.z, rotation.w); }

/// The first of `candidates` that is not along the unit or zero vector `axis`, made square to it and of unit length.
glm::dvec3 squareTo(const glm::dvec3& axis, const std::array<glm::dvec3, 3>& candidates) {
  constexpr double kLeastSine = 1.0e-6;
  for (const glm::dvec3& candidate : candidates) {
    const glm::dvec3 flat = candidate - (glm::dot(candidate, axis) * axis);
    if (glm::length(flat) > kLeastSine * glm::length(candidate)) return glm::normalize(flat);
  }
  return {0.0, 0.0, 1.0};
}

void validateSkin(const Skin& skin, std::size_t node_count) {
  checkData(!skin.joints.empty(), "it has no joints");
  checkData(skin.inverse_binds.size() == skin.joints.size(), "its joints and inverse bind matrices differ in count");
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    checkData(skin.joints[i] < node_count, "joint {} names a node that does not exist", i);
    checkData(isFinite(glm::dmat4(skin.inverse_binds[i])), "joint {} has an inverse bind that is not finite", i);
  }
}

void validateNode(const SceneNode& node, std::size_t index, const MeshNeeds& needs, std::span<const Skin> skins) {
  if (node.parts) {
    constexpr float kUnitSlack = 1.0e-3F;
    checkData(isFinite(node.parts->translation) && isFinite(node.parts->scale) &&
                  std::abs(glm::length(node.parts->rotation) - 1.0F) < kUnitSlack,
              "node {} has a translation, rotation or scale that is not valid", index);
  }
  checkData(node.morph_weights.size() == needs.morph_weights, "node {} has {} morph weights for {} targets", index,
            node.morph_weights.size(), needs.morph_weights);
  checkData(allFinite(node.morph_weights), "node {} has a morph weight that is not finite", index);
  if (node.skin == kNone) return;
  checkData(node.skin < skins.size(), "node {} names a skin that does not exist", index);
  checkData(node.mesh == kNone || needs.joints > 0, "node {} has a skin, but its mesh has no joints", index);
  checkData(needs.joints <= skins[node.skin].joints.size(), "the mesh of node {} uses joint {}, but its skin has {}",
            index, needs.joints - 1, skins[node.skin].joints.size());
}

void validateTrack(const Track& track, std::span<const SceneNode> nodes) {
  checkData(track.node < nodes.size(), "a track names a node that does not exist");
  checkData(track.property <= Property::kMorphWeights && track.interpolation <= Interpolation::kCubic,
            "a track has an unknown property or interpolation");
  checkData(!track.times.empty(), "a track of node {} has no keys", track.node);
  checkData(allFinite(track.times) && std::ranges::is_sorted(track.times),
            "a track of node {} has times that fall, or are not finite", track.node);
  const std::size_t needed = track.valueCount(nodes[track.node].morph_weights.size());
  checkData(needed > 0, "a track sets morph weights of node {}, which has none", track.node);
  checkData(track.values.size() == needed, "a track of node {} has {} numbers where its keys need {}", track.node,
            track.values.size(), needed);
  checkData(allFinite(track.values), "a track of node {} has a value that is not finite", track.node);
}

}  // namespace

glm::dmat4 compose(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
  glm::dmat4 matrix = glm::mat4_cast(toUnitQuaternion(rotation));
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
  matrix[3] = glm::dvec4(translation, 1.0);
  return matrix;
}

NodeParts decompose(const glm::dmat4& transform) {
  const glm::dmat3 linear(transform);
  const glm::dmat3 unit(1.0);
  const double side = glm::determinant(linear) < 0.0 ? -1.0 : 1.0;
  // An axis that is scaled to nothing takes its direction from the others.
  const glm::dvec3 x = squareTo(glm::dvec3(0.0), {side * linear[0], glm::cross(linear[1], linear[2]), unit[0]});
  const glm::dvec3 y = squareTo(x, {linear[1], glm::cross(linear[2], x), unit[1]});
  const glm::dvec3 z = glm::cross(x, y);
  return {.translation = transform[3],
          .rotation = toVector(glm::normalize(glm::quat_cast(glm::dmat3(x, y, z)))),
          .scale = glm::dvec3(glm::dot(linear[0], x), glm::dot(linear[1], y), glm::dot(linear[2], z))};
}

void SceneNode::place(const glm::dvec3& translation, const glm::dvec4& rotation, const glm::dvec3& scale) {
  parent_from_node = compose(translation, rotation, scale);
  parts = {.translation = translation, .rotation = toVector(toUnitQuaternion(rotation)), .scale = scale};
}

std::size_t Track::valueCount(std::size_t morph_count) const {
  const std::array<std::size_t, 4> widths{3, 4, 3, morph_count};
  return times.size() * widths.at(static_cast<std::size_t>(property)) *
         (interpolation == Interpolation::kCubic ? 3 : 1);
}

std::vector<glm::dmat4> SceneDescription::placements(std::size_t node, std::span<const glm::dmat4> world) const {
  if (nodes[node].skin == kNone) return {world[node]};
  const Skin& skin = skins[nodes[node].skin];
  std::vector<glm::dmat4> result(skin.joints.size());
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] = world[skin.joints[i]] * glm::transpose(glm::dmat4(skin.inverse_binds[i]));
  }
  return result;
}

void SceneDescription::validateAnimation(std::span<const MeshNeeds> meshes) const {
  for (std::size_t i = 0; i < skins.size(); ++i) {
    within(formatted("skin {}", i), [&] { validateSkin(skins[i], nodes.size()); });
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    validateNode(nodes[i], i, nodes[i].mesh == kNone ? MeshNeeds{} : meshes[nodes[i].mesh], skins);
  }
  for (const Clip& clip : clips) {
    within(formatted("clip \"{}\"", clip.name), [&] {
      for (const Track& track : clip.tracks) validateTrack(track, nodes);
    });
  }
}

}  // namespace myr
