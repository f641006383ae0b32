#pragma once

#include <vector>

#include "import/fbx/hierarchy.h"

namespace myr::import::fbx {

/// Adds the nodes of cameras and lights. Ours look down their -Z, and FBX's down other axes or at a target.
class Aimer {
 public:
  /// Both must outlive this.
  Aimer(SceneDescription& scene, const Hierarchy& hierarchy)
      : nodes_(&scene.nodes), hierarchy_(&hierarchy), world_(scene.worldTransforms()) {}

  /// `forward` and `up` are the model's own axes. If it has a target, it is aimed at where that stands at rest.
  SceneNode& addNode(std::size_t model, const glm::dvec3& forward, const glm::dvec3& up);

 private:
  std::vector<SceneNode>* nodes_;
  const Hierarchy* hierarchy_;
  std::vector<glm::dmat4> world_;
};

}  // namespace myr::import::fbx
