// Imported scenes as their clips pose them.
#pragma once

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>

#include "animation/rig.h"
#include "api/objects.h"
#include "support/skinning.h"

namespace test {

/// The scene with each node where the library's own sampling of a clip puts it; at rest if `clip` is empty.
inline myr::SceneDescription posedBy(const myr::Source& source, const std::string& clip, double time) {
  myr::SceneDescription scene = source.scene;
  if (clip.empty()) return scene;
  const MyrContents contents(source);
  const myriad::Skeleton skeleton = skeletonOf(&contents);
  const Posed posed(skeleton, playing(myrFindClip(skeleton.get(), clip.c_str()), time));
  const glm::dvec3 origin = glm::make_vec3(app::get<MyrSkeletonInfo>(myrGetSkeletonInfo, skeleton.get()).origin);
  for (std::uint32_t i = 0; i < scene.nodes.size(); ++i) {
    myr::SceneNode& node = scene.nodes[i];
    node.parent = myr::kNone;
    node.parent_from_node = shifted(origin) * posed.matrix(i);
    const std::uint32_t first = app::get<MyrJointInfo>(myrGetJointInfo, skeleton.get(), i).first_morph;
    for (std::size_t k = 0; k < node.morph_weights.size(); ++k) node.morph_weights[k] = posed.morph_weights[first + k];
  }
  return scene;
}

/// Of all that `scene` shows, in the world.
inline std::vector<glm::dvec3> verticesOf(const myr::Source& source, const myr::SceneDescription& scene) {
  std::vector<glm::dvec3> all;
  for (std::uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].mesh == myr::kNone) continue;
    const std::vector<glm::dvec3> positions = posedPositions(source.meshes[scene.nodes[node].mesh], scene, node);
    all.insert(all.end(), positions.begin(), positions.end());
  }
  return all;
}

/// The furthest that a point of either set is from the other, over the size of `wanted`.
inline double mismatch(std::span<const glm::dvec3> found, std::span<const glm::dvec3> wanted) {
  double furthest = 0.0;
  for (const auto& [from, to] : {std::pair(found, wanted), std::pair(wanted, found)}) {
    for (const glm::dvec3& point : from) {
      double nearest = std::numeric_limits<double>::max();
      for (const glm::dvec3& other : to) nearest = std::min(nearest, glm::dot(point - other, point - other));
      furthest = std::max(furthest, nearest);
    }
  }
  myr::BasicBox<double> box;
  for (const glm::dvec3& point : wanted) box.add(point);
  return std::sqrt(furthest) / glm::length(box.size());
}

}  // namespace test
