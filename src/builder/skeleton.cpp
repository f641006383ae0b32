#include "builder/skeleton.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>

namespace myr::builder {
namespace {

/// A node that is a bone, or above one.
struct Link {
  glm::dmat4 mesh_from_node{1.0};
  glm::dmat4 mesh_from_parent{1.0};
  bool turns = true;
  double slide = 0.0;
  std::uint32_t joint = 0;

  void allowTranslation(const glm::dvec3& translation) {
    slide = std::max(slide, glm::distance(mesh_from_parent * glm::dvec4(translation, 1.0), mesh_from_node[3]));
  }
};

/// By node.
std::map<std::uint32_t, Link> findLinks(const SceneDescription& scene, const Skin& skin,
                                        std::span<const format::Bone> bones) {
  std::map<std::uint32_t, Link> links;
  for (const format::Bone& bone : bones) {
    links[skin.joints[bone.joint]].mesh_from_node =
        glm::inverse(glm::transpose(glm::dmat4(skin.inverse_binds[bone.joint])));
  }
  // Parents are earlier nodes, so those that are added on the way are still to come.
  for (auto entry = links.end(); entry != links.begin();) {
    auto& [index, link] = *--entry;
    const SceneNode& node = scene.nodes[index];
    const glm::dvec3 translation = node.parent_from_node[3];
    link.mesh_from_parent = link.mesh_from_node * glm::inverse(node.parent_from_node);
    if (node.parent == kNone) continue;
    const auto [parent, is_new] = links.try_emplace(node.parent, Link{.mesh_from_node = link.mesh_from_parent});
    parent->second.turns = !is_new || translation != glm::dvec3(0.0);
    link.mesh_from_parent = parent->second.mesh_from_node;
    link.allowTranslation(translation);
  }
  return links;
}

void allowClips(std::span<const Clip> clips, std::map<std::uint32_t, Link>& links) {
  for (const Clip& clip : clips) {
    for (const Track& track : clip.tracks) {
      const auto found = links.find(track.node);
      if (track.property != Property::kTranslation || found == links.end()) continue;
      const std::size_t values_a_key = track.interpolation == Interpolation::kCubic ? 3 : 1;
      for (std::size_t i = values_a_key / 2; 3 * i < track.values.size(); i += values_a_key) {
        found->second.allowTranslation(glm::make_vec3(&track.values[3 * i]));
      }
    }
  }
}

}  // namespace

Skeleton::Skeleton(const SceneDescription& scene, std::uint32_t index, const QuantizedMesh& mesh) {
  const std::vector<format::Bone>& bones = mesh.deformations.bones;
  if (bones.empty()) return;
  const auto shown = std::ranges::find_if(
      scene.nodes, [&](const SceneNode& node) { return node.mesh == index && node.skin != kNone; });
  if (shown == scene.nodes.end()) {
    for (const format::Bone& bone : bones) {
      joint_of_bone.push_back(static_cast<std::uint32_t>(joints.size()));
      joints.push_back({.pivot = bone.box.center()});
    }
    return;
  }

  // A transform that has no inverse leaves no telling where its pivot is; the middle of the mesh stands in.
  constexpr double kFar = 1.0e12;
  const Skin& skin = scene.skins[shown->skin];
  std::map<std::uint32_t, Link> links = findLinks(scene, skin, bones);
  allowClips(scene.clips, links);
  for (auto& [node, link] : links) {
    const std::uint32_t parent = scene.nodes[node].parent;
    const glm::dvec3 pivot = (glm::dvec3(link.mesh_from_node[3]) - mesh.origin) / mesh.step;
    const double slide = link.slide / mesh.step;
    link.joint = static_cast<std::uint32_t>(joints.size());
    joints.push_back({.parent = parent == kNone ? 0 : links.at(parent).joint,
                      .pivot = glm::length(pivot) < kFar ? pivot : glm::dvec3(0.0),
                      .turns = link.turns,
                      .slide = slide < kFar ? static_cast<float>(slide) : 0.0F});
  }
  for (const format::Bone& bone : bones) joint_of_bone.push_back(links.at(skin.joints[bone.joint]).joint);
}

}  // namespace myr::builder
