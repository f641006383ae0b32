#include <myriad/pose.h>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

constexpr std::uint32_t kMostOfAPose = 1U << 20U;
static_assert(MYR_NONE == kNone && sizeof(MyrAffine) == sizeof(layout::Affine));

/// Empty if `first` is null.
template <typename Element, typename Given>
std::span<const Element> spanOf(const Given* first, std::uint32_t count) {
  return {reinterpret_cast<const Element*>(first), first == nullptr ? 0 : count};
}

void checkFinite(std::span<const layout::Affine> joints, std::span<const float> morph_weights) {
  glm::vec4 sum(0.0F);
  for (const layout::Affine& joint : joints) sum += joint.row_x + joint.row_y + joint.row_z;
  checkArgument(isFinite(sum), "a joint is not finite");
  checkArgument(std::ranges::all_of(morph_weights, [](float weight) { return std::isfinite(weight); }),
                "a morph weight is not finite");
}

}  // namespace

MyrResult myrCreatePose(MyrRenderer* renderer, const MyrPoseDesc* desc, MyrPoseId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    const MyrPoseDesc pose = readStruct(desc, "desc");
    checkArgument(std::max(pose.joint_count, pose.morph_count) <= kMostOfAPose,
                  "a pose has at most {} joints, and as many morph weights", kMostOfAPose);
    unwrap(renderer).addFeatures(layout::kSceneRigs);
    renderer->editScene(
        [&](scene::Scene& scene) { id->value = scene.poses().add({pose.joint_count, pose.morph_count}); });
  });
}

// The scene is unlocked while the pose is checked, so that workers can set theirs side by side.
MyrResult myrSetPose(MyrRenderer* renderer, MyrPoseId id, const MyrAffine* joints, const float* morph_weights,
                     MyrError* error) {
  return guard(error, [&] {
    scene::PoseShape shape;
    unwrap(renderer).editScene([&](scene::Scene& scene) { shape = scene.poses().shapeOf(id.value); });
    const std::span matrices = spanOf<layout::Affine>(joints, shape.joint_count);
    const std::span weights = spanOf<float>(morph_weights, shape.morph_count);
    checkArgument(matrices.size() == shape.joint_count && weights.size() == shape.morph_count,
                  "joints or morph_weights is NULL");
    checkFinite(matrices, weights);
    renderer->editScene([&](scene::Scene& scene) { scene.poses().set(id.value, matrices, weights); });
  });
}

MyrResult myrDestroyPose(MyrRenderer* renderer, MyrPoseId id, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) { scene.poses().remove(id.value); });
}

MyrResult myrBindInstance(MyrRenderer* renderer, MyrInstanceId instance, const MyrBindingDesc* desc, MyrError* error) {
  return editScene(renderer, error, [&](scene::Scene& scene) {
    std::optional<scene::Binding> binding;
    if (desc != nullptr) {
      const MyrBindingDesc given = readStruct(desc, "desc");
      binding = {.pose = given.pose.value,
                 .joint_count = given.joint_count,
                 .joints = spanOf<std::uint32_t>(given.joints, given.joint_count),
                 .inverse_binds = spanOf<layout::Affine>(given.inverse_binds, given.joint_count),
                 .first_morph = given.first_morph};
    }
    scene.bindInstance(instance.value, binding);
  });
}
