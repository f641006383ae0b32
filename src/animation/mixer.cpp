#include "animation/mixer.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "core/error.h"

namespace myr::animation {
namespace {

bool isShare(float value) { return value >= 0.0F && value <= 1.0F; }

float timeIn(const PackedClip& clip, const Layer& layer) {
  const double duration = clip.duration();
  if (!layer.loop || duration == 0.0) return static_cast<float>(std::clamp(layer.time, 0.0, duration));
  const double wrapped = std::fmod(layer.time, duration);
  return static_cast<float>(wrapped < 0.0 ? wrapped + duration : wrapped);
}

Lanes weightsAt(const Layer& layer, std::uint32_t first_joint, std::uint32_t joint_count) {
  if (layer.mask == nullptr) return spread(layer.weight);
  const auto masked = [&](std::uint32_t lane) { return layer.mask[std::min(first_joint + lane, joint_count - 1)]; };
  return Lanes{masked(0), masked(1), masked(2), masked(3)} * layer.weight;
}

void overrideRotation(const Override& change, const Place& place, std::span<float> pose) {
  const auto was = glm::dquat::wxyz(pose[place[3]], pose[place[0]], pose[place[1]], pose[place[2]]);
  const auto value = glm::dquat::wxyz(change.value[3], change.value[0], change.value[1], change.value[2]);
  checkArgument(glm::length(value) > 0.0, "its rotation is zero");
  const glm::dquat wanted = change.additive ? was * glm::normalize(value) : glm::normalize(value);
  const glm::dquat mixed = glm::normalize(glm::slerp(was, wanted, double{change.weight}));
  const std::array components{mixed.x, mixed.y, mixed.z, mixed.w};
  for (std::uint32_t i = 0; i < place.count; ++i) pose[place[i]] = static_cast<float>(components[i]);
}

}  // namespace

void checkWeight(float weight) { checkArgument(isShare(weight), "its weight must be from 0 to 1, not {}", weight); }

void Mixer::begin(const Skeleton& skeleton) {
  skeleton_ = &skeleton;
  pose_.resize(skeleton.rest().size());
  std::ranges::copy(skeleton.rest(), pose_.begin());
}

void Mixer::apply(const Layer& layer) {
  const PackedClip& clip = skeleton_->clip(layer.clip);
  checkArgument(std::isfinite(layer.time), "its time is not finite");
  checkWeight(layer.weight);
  for (std::uint32_t i = 0; layer.mask != nullptr && i < skeleton_->jointCount(); ++i) {
    checkArgument(isShare(layer.mask[i]), "its mask must be from 0 to 1, not {} for joint {}", layer.mask[i], i);
  }
  if (layer.weight == 0.0F) return;

  sample(clip, timeIn(clip, layer), sampled_);
  if (layer.mode == LayerMode::kAddFromStart) {
    sample(clip, 0.0F, clip_start_);
    mix(layer, clip_start_.data());
  } else if (layer.mode == LayerMode::kAddFromRest) {
    mix(layer, skeleton_->rest().data());
  } else if (layer.weight == 1.0F && layer.mask == nullptr) {
    pose_.swap(sampled_);
  } else {
    mix(layer, nullptr);
  }
}

void Mixer::sample(const PackedClip& clip, float time, std::pmr::vector<float>& pose) const {
  pose.resize(pose_.size());
  std::ranges::copy(skeleton_->rest(), pose.begin());
  clip.sample(time, pose);
}

void Mixer::mix(const Layer& layer, const float* reference) {
  const std::uint32_t joint_count = skeleton_->jointCount();
  for (std::uint32_t first = 0; first < joint_count; first += kLanes) {
    const std::size_t at = first / kLanes * kBlockFloats;
    const Lanes weights = weightsAt(layer, first, joint_count);
    if (reference == nullptr) {
      blendBlock(&pose_[at], &sampled_[at], weights);
    } else {
      addToBlock(&pose_[at], &sampled_[at], reference + at, weights);
    }
  }
  if (skeleton_->morphCount() == 0) return;

  const float* from = reference == nullptr ? pose_.data() : reference;
  for (std::uint32_t joint = 0; joint < joint_count; ++joint) {
    const Place place = skeleton_->place(joint, Property::kMorphWeights);
    const float weight = layer.mask == nullptr ? layer.weight : layer.weight * layer.mask[joint];
    for (std::uint32_t i = 0; i < place.count; ++i) pose_[place[i]] += (sampled_[place[i]] - from[place[i]]) * weight;
  }
}

void Mixer::apply(const Override& change) {
  const Joint& joint = skeleton_->joint(change.joint);
  const Place place = skeleton_->place(change.joint, change.property);
  if (place.count == 0) {
    fail(ErrorCode::kInvalidArgument, "joint {} has no morph weights", label(joint.name, change.joint));
  }
  checkWeight(change.weight);
  checkArgument(change.value != nullptr, "its value is NULL");
  checkArgument(std::all_of(change.value, change.value + place.count, [](float value) { return std::isfinite(value); }),
                "its value is not finite");

  if (change.property == Property::kRotation) {
    overrideRotation(change, place, pose_);
    return;
  }
  for (std::uint32_t i = 0; i < place.count; ++i) {
    float& value = pose_[place[i]];
    const float changed = change.property == Property::kScale ? value * change.value[i] : value + change.value[i];
    const double shift =
        change.property == Property::kTranslation ? skeleton_->shift(change.joint)[static_cast<int>(i)] : 0.0;
    value = std::lerp(value, change.additive ? changed : static_cast<float>(change.value[i] + shift), change.weight);
  }
}

void Mixer::finish(std::span<Affine> joints, float* morph_weights) const {
  skeleton_->toModelSpace(pose_, joints);
  if (morph_weights != nullptr) std::ranges::copy(std::span(pose_).subspan(skeleton_->morphStart()), morph_weights);
}

}  // namespace myr::animation
