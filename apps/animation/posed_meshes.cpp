#include "animation/posed_meshes.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "common/failure.h"

namespace app {
namespace {

glm::mat4 matrixOf(const MyrAffine& affine) { return glm::transpose(glm::make_mat3x4(&affine.rows[0][0])); }

std::size_t countSkinJoints(const Cast& cast) {
  std::size_t count = 0;
  for (const Actor& actor : cast.actors) {
    for (std::size_t slot = 0; slot < cast.slots.size(); ++slot) {
      for (const MyrAttachment& attachment : cast.partOf(actor, slot).attachments) count += attachment.joint_count;
    }
  }
  return count;
}

/// Moves a mirror that all joints have into the transform, which decides the winding.
void liftMirror(std::span<glm::mat4x3> skin, glm::dmat4& transform) {
  const auto mirrors = [](const glm::mat4x3& joint) { return glm::determinant(glm::dmat3(joint)) < 0.0; };
  if (skin.empty() || !std::ranges::all_of(skin, mirrors)) return;
  for (glm::mat4x3& joint : skin) joint *= -1.0F;
  transform = glm::scale(transform, glm::dvec3(-1.0));
}

}  // namespace

double PlacedMesh::scale() const {
  double largest = skin.empty() ? 1.0 : 0.0;
  for (const glm::mat4x3& joint : skin) largest = std::max(largest, maxScale(glm::mat3(joint)));
  return largest * maxScale(transform);
}

std::vector<PlacedMesh> placeInstances(const Contents& contents) {
  std::vector<PlacedMesh> meshes;
  meshes.reserve(contents.instances.size());
  for (const MyrNode& node : contents.instances) meshes.push_back({node.mesh, toMatrix(node.world_from_node)});
  return meshes;
}

void PosedMeshes::animate(const Cast& cast, const MyrSkeletonInfo& skeleton) {
  joints_.resize(cast.actors.size() * skeleton.joint_count);
  morph_weights_.resize(cast.actors.size() * skeleton.morph_count);
  std::vector<MyrAnimationDesc> animations(cast.actors.size());
  std::vector<MyrAnimationJob> jobs(cast.actors.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    animations[i] = cast.actors[i].animation();
    jobs[i] = {.struct_size = sizeof(MyrAnimationJob),
               .skeleton = cast.skeleton(),
               .animation = &animations[i],
               .joints = &joints_[i * skeleton.joint_count],
               .morph_weights = std::span(morph_weights_).subspan(i * skeleton.morph_count).data()};
  }
  call(myrAnimateBatch, cast.workers(), static_cast<std::uint32_t>(jobs.size()), jobs.data());
}

void PosedMeshes::pose(const Cast& cast, std::vector<PlacedMesh>& meshes) {
  const auto skeleton = get<MyrSkeletonInfo>(myrGetSkeletonInfo, cast.skeleton());
  animate(cast, skeleton);
  skins_.clear();
  skins_.reserve(countSkinJoints(cast));

  for (std::size_t i = 0; i < cast.actors.size(); ++i) {
    const Actor& actor = cast.actors[i];
    const auto joints = std::span(joints_).subspan(i * skeleton.joint_count);
    const auto weights = std::span(morph_weights_).subspan(i * skeleton.morph_count, skeleton.morph_count);
    const glm::dmat4 world = glm::translate(toMatrix(actor.world_from_character), glm::make_vec3(skeleton.origin));
    for (std::size_t slot = 0; slot < cast.slots.size(); ++slot) {
      for (const MyrAttachment& attachment : cast.partOf(actor, slot).attachments) {
        PlacedMesh& placed = meshes.emplace_back(attachment.mesh, world);
        if (attachment.first_morph != MYR_NONE) placed.morph_weights = weights.subspan(attachment.first_morph);
        if (attachment.joint != MYR_NONE) {
          placed.transform *= glm::dmat4(matrixOf(joints[attachment.joint])) * toMatrix(attachment.joint_from_mesh);
        }
        for (std::uint32_t j = 0; j < attachment.joint_count; ++j) {
          skins_.emplace_back(matrixOf(joints[attachment.joints[j]]) * matrixOf(attachment.inverse_binds[j]));
        }
        placed.skin = std::span(skins_).last(attachment.joint_count);
        liftMirror(std::span(skins_).last(attachment.joint_count), placed.transform);
      }
    }
  }
}

}  // namespace app
