#include "demos/mechs/clips.h"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/quaternion.hpp>

#include "demos/mechs/rig.h"

namespace app::demos::mechs {
namespace {

constexpr std::uint32_t kKeys = 33;
/// How far outside the hips the feet stand.
constexpr float kStraddle = 0.22F;

constexpr std::array<Gait, kClipCount> kGaits{{{"idle", 4.0F, 0.16F, 0.25F},
                                               {"walk", 1.8F, 0.3F, 0.0F, 2.2F, 0.6F, 0.5F},
                                               {"run", 1.1F, 0.52F, 0.0F, 2.6F, 0.4F, 1.1F},
                                               {"aim", 3.0F, 0.42F, 0.95F},
                                               {"guard", 2.4F, 0.7F, 0.7F},
                                               {"wave", 1.6F, 0.14F, 0.1F},
                                               {"recoil", 0.8F, 0.42F, 0.95F}}};

/// Degrees about X, Y and Z for each joint. Those on the right are given as if they were on the left.
using Posture = std::array<glm::vec3, kJointCount>;

void holdWeapon(Posture& posture, float breath) {
  posture[kChest] = {3.0F + (1.5F * breath), 0.0F, 0.0F};
  posture[kShoulder] = {6.0F + (2.0F * breath), 0.0F, 13.0F};
  posture[kElbow] = {-28.0F, 0.0F, 0.0F};
  posture[rightOf(kShoulder)] = {10.0F - (2.0F * breath), 0.0F, 12.0F};
  posture[rightOf(kElbow)] = {-68.0F, 0.0F, 0.0F};
}

void swingArms(Posture& posture, float swing, float vigour) {
  posture[kWaist] = {5.0F * vigour * vigour, 6.0F * vigour * swing, 0.0F};
  posture[kHead] = -posture[kWaist];
  posture[kShoulder].x = 22.0F * vigour * swing;
  posture[kElbow].x = (-38.0F * vigour) + (10.0F * swing);
  posture[rightOf(kShoulder)].x = 8.0F - (10.0F * vigour * swing);
  posture[rightOf(kElbow)].x = -60.0F - (20.0F * vigour);
}

void aim(Posture& posture, float sweep, float kick) {
  posture[kWaist] = {-4.0F * kick, 14.0F + (6.0F * sweep), 0.0F};
  posture[kHead] = {0.0F, -14.0F, 0.0F};
  posture[rightOf(kShoulder)] = {-68.0F + (14.0F * kick), 14.0F, 6.0F};
  posture[rightOf(kElbow)] = {-26.0F - (24.0F * kick), 0.0F, 0.0F};
  posture[kShoulder] = {14.0F, 0.0F, 20.0F};
  posture[kElbow] = {-70.0F, 0.0F, 0.0F};
}

Posture postureAt(Clip clip, float phase) {
  const float wave = std::cos(glm::two_pi<float>() * phase);
  Posture posture{};
  holdWeapon(posture, wave);
  if (clip == kIdle) posture[kHead].y = 24.0F * std::sin(glm::two_pi<float>() * phase);
  if (clip == kWalk || clip == kRun) swingArms(posture, wave, clip == kRun ? 1.7F : 1.0F);
  if (clip == kAim) aim(posture, wave, 0.0F);
  if (clip == kRecoil) aim(posture, 0.0F, glm::smoothstep(0.0F, 0.08F, phase) * std::pow(1.0F - phase, 3.0F));
  if (clip == kGuard) {
    posture[kWaist] = {12.0F, -16.0F, 0.0F};
    posture[kHead] = {-12.0F, 16.0F, 0.0F};
    posture[kShoulder] = {-58.0F + (3.0F * wave), -22.0F, 10.0F};
    posture[kElbow].x = -92.0F;
    posture[rightOf(kElbow)].x = -105.0F;
  }
  if (clip == kWave) {
    posture[kShoulder] = {-95.0F, 35.0F, 0.0F};
    posture[kElbow].x = -65.0F + (22.0F * wave);
    posture[kHead] = {-8.0F, 10.0F, 0.0F};
  }
  return posture;
}

/// Bends a leg, knee forward, so that its ankle is at `offset` from its hip and its foot is level.
void bendLeg(Posture& posture, std::uint32_t thigh, const glm::vec3& offset) {
  const glm::vec3 upper = kRig[kKnee].position - kRig[kThigh].position;
  const glm::vec3 lower = kRig[kAnkle].position - kRig[kKnee].position;
  const auto pitchOf = [](const glm::vec3& bone) { return std::atan2(-bone.z, glm::length(glm::vec2(bone))); };
  const auto angleAt = [&](const glm::vec3& near, const glm::vec3& far) {
    const float cosine = (glm::dot(near, near) + glm::dot(offset, offset) - glm::dot(far, far)) /
                         (2.0F * glm::length(near) * glm::length(offset));
    return std::acos(std::min(cosine, 1.0F));
  };
  const float hip = glm::degrees(pitchOf(offset) - angleAt(upper, lower) - pitchOf(upper));
  const float shin = glm::degrees(pitchOf(offset) + angleAt(lower, upper) - pitchOf(lower));
  const float splay = glm::degrees(std::atan2(kStraddle, -offset.y));
  posture[thigh] = {hip, 0.0F, splay};
  posture[thigh + 1] = {shin - hip, 0.0F, 0.0F};
  posture[thigh + 2] = {-shin, 0.0F, -splay};
}

void addClip(Model& model, Clip clip) {
  const Gait& gait = kGaits.at(clip);
  std::vector<Track> tracks{{kHips, MYR_PROPERTY_TRANSLATION}};
  for (std::uint32_t joint = kWaist; joint < kWeaponSocket; ++joint) tracks.push_back({joint, MYR_PROPERTY_ROTATION});

  for (std::uint32_t key = 0; key < kKeys; ++key) {
    const float phase = static_cast<float>(key) / (kKeys - 1);
    const float bob = 0.02F + (0.1F * gait.lift);
    const glm::vec3 sink(0.0F, gait.crouch + (bob * std::cos(2.0F * glm::two_pi<float>() * (phase - 0.08F))), 0.0F);
    Posture posture = postureAt(clip, phase);
    bendLeg(posture, kThigh, gait.ankleAt(phase, 1.0F) - kRig[kThigh].position + sink);
    bendLeg(posture, rightOf(kThigh), gait.ankleAt(phase, -1.0F) - kRig[rightOf(kThigh)].position + sink);

    const glm::vec3 hips = kRig[kHips].position - sink;
    for (Track& track : tracks) {
      const float side = track.node > kAnkle ? -1.0F : 1.0F;
      const glm::quat turn(glm::radians(posture.at(track.node)) * glm::vec3(1.0F, side, side));
      track.times.push_back(phase * gait.seconds);
      if (track.property == MYR_PROPERTY_ROTATION) {
        track.values.insert(track.values.end(), {turn.x, turn.y, turn.z, turn.w});
      } else {
        track.values.insert(track.values.end(), {hips.x, hips.y, hips.z});
      }
    }
  }
  model.addClip(gait.name, std::move(tracks));
}

}  // namespace

glm::vec3 Gait::ankleAt(float phase, float side) const {
  const glm::vec3 standing(side * (kRig[kAnkle].position.x + kStraddle), kRig[kAnkle].position.y, side * lead);
  const float own = glm::fract(phase + (side > 0.0F ? 0.0F : 0.5F));
  if (own <= contact) return standing + glm::vec3(0.0F, 0.0F, stride * (0.5F - (own / contact)));
  const float swing = (own - contact) / (1.0F - contact);
  return standing +
         glm::vec3(0.0F, 4.0F * lift * swing * (1.0F - swing), stride * (glm::smoothstep(0.0F, 1.0F, swing) - 0.5F));
}

const Gait& gaitOf(std::uint32_t clip) { return kGaits.at(clip); }

void addRig(Model& model) {
  for (const auto& [name, parent, position] : kRig) {
    model.addJoint(name, parent, position - (parent == MYR_NONE ? glm::vec3(0.0F) : kRig.at(parent).position));
  }
  for (std::uint8_t clip = 0; clip < kClipCount; ++clip) addClip(model, static_cast<Clip>(clip));
}

}  // namespace app::demos::mechs
