#include "import/fbx/aimer.h"

namespace myr::import::fbx {

SceneNode& Aimer::addNode(std::size_t model, const glm::dvec3& forward, const glm::dvec3& up) {
  const Object& object = *hierarchy_->models()[model].object;
  const std::uint32_t parent = hierarchy_->nodeOf(model);
  glm::dquat turn = glm::quatLookAt(forward, up);
  if (const std::uint32_t target = hierarchy_->nodeOf(object.linkedTo("LookAtProperty")); target != kNone) {
    const glm::dmat4 node_from_world = glm::inverse(world_[parent]);
    const std::uint32_t up_target = hierarchy_->nodeOf(object.linkedTo("UpVectorProperty"));
    const glm::dvec3 ahead = glm::normalize(glm::dvec3(node_from_world * world_[target][3]));
    const glm::dvec3 above = node_from_world * (up_target == kNone ? glm::dvec4(0, 1, 0, 0) : world_[up_target][3]);
    if (glm::length(glm::cross(ahead, glm::normalize(above))) > 1.0e-6)
      turn = glm::quatLookAt(ahead, glm::normalize(above));
  }
  SceneNode& node = nodes_->emplace_back(SceneNode{.name = object.name, .parent = parent});
  node.place(glm::dvec3(0.0), componentsOf(turn), glm::dvec3(1.0));
  return node;
}

}  // namespace myr::import::fbx
