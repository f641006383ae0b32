#include <glm/gtc/type_ptr.hpp>

#include <numbers>

#include "animation/inverse_kinematics.h"
#include "api/animation_objects.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(static_cast<int>(animation::LayerMode::kAddFromStart) == MYR_LAYER_ADD_FROM_START &&
              static_cast<int>(Property::kMorphWeights) == MYR_PROPERTY_MORPH_WEIGHTS);

animation::Layer convert(const MyrLayer& layer) {
  return {.clip = layer.clip,
          .time = layer.time,
          .weight = layer.weight,
          .mode = static_cast<animation::LayerMode>(knownValue(layer.mode, MYR_LAYER_ADD_FROM_START, "its mode")),
          .mask = layer.mask,
          .loop = layer.loops};
}

animation::Override convert(const MyrOverride& change) {
  return {.joint = change.joint,
          .property = static_cast<Property>(knownValue(change.property, MYR_PROPERTY_MORPH_WEIGHTS, "its property")),
          .weight = change.weight,
          .value = change.value,
          .additive = change.additive};
}

animation::LookAt convert(const MyrLookAt& look) {
  return {.joint = look.joint,
          .target = glm::make_vec3(look.target),
          .forward = orDefault(glm::make_vec3(look.forward), {0.0F, 0.0F, 1.0F}),
          .max_angle = orDefault<double>(look.max_angle, std::numbers::pi),
          .weight = look.weight};
}

animation::Reach convert(const MyrReach& reach) {
  return {.joints = std::to_array(reach.joints),
          .target = glm::make_vec3(reach.target),
          .pole = glm::make_vec3(reach.pole),
          .end_rotation = glm::make_vec4(reach.end_rotation),
          .weight = reach.weight};
}

/// Unlike `within`, this makes no string unless there is a failure.
template <typename Struct, typename Use>
void forEach(const Struct* first, std::uint32_t count, const char* name, const Use& use) {
  for (std::uint32_t i = 0; i < count; ++i) {
    const Struct element = readElement(first, i, name);
    try {
      use(convert(element));
    } catch (const Error& error) {
      fail(error.code(), "{}[{}]: {}", name, i, error.what());
    }
  }
}

void runJob(animation::Mixer& mixer, const MyrAnimationJob& job) {
  const animation::Skeleton& skeleton = *required(job.skeleton, "skeleton").skeleton;
  checkArgument(job.joints != nullptr || skeleton.jointCount() == 0, "joints is NULL");
  animate(mixer, skeleton, job.animation, {reinterpret_cast<animation::Affine*>(job.joints), skeleton.jointCount()},
          job.morph_weights);
}

}  // namespace

void api::animate(animation::Mixer& mixer, const animation::Skeleton& skeleton, const MyrAnimationDesc* desc,
                  std::span<animation::Affine> joints, float* morph_weights) {
  const MyrAnimationDesc steps = desc == nullptr ? MyrAnimationDesc{} : readStruct(desc, "animation");
  const auto mix = [&](const auto& step) { mixer.apply(step); };
  const auto solve = [&](const auto& goal) { animation::solve(goal, skeleton, joints); };
  mixer.begin(skeleton);
  forEach(steps.layers, steps.layer_count, "layers", mix);
  forEach(steps.overrides, steps.override_count, "overrides", mix);
  mixer.finish(joints, morph_weights);
  forEach(steps.look_ats, steps.look_at_count, "look_ats", solve);
  forEach(steps.reaches, steps.reach_count, "reaches", solve);
}

MyrResult myrAnimate(const MyrSkeleton* skeleton, const MyrAnimationDesc* animation, MyrAffine* joints,
                     float* morph_weights, MyrError* error) {
  return guard(error, [&] {
    animation::Mixer mixer;
    runJob(mixer, {.skeleton = skeleton, .animation = animation, .joints = joints, .morph_weights = morph_weights});
  });
}

MyrResult myrAnimateBatch(MyrWorkers* workers, std::uint32_t count, const MyrAnimationJob* jobs, MyrError* error) {
  return guard(error, [&] {
    Batch batch;
    batch.run(workers, count, "jobs", [&](animation::Mixer& mixer, std::uint32_t begin, std::uint32_t end) {
      for (std::uint32_t i = begin; i < end; ++i)
        batch.attempt(i, [&] { runJob(mixer, readElement(jobs, i, "jobs")); });
    });
  });
}
