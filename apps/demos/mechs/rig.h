// The skeleton that all mechs share. At rest a mech stands on the origin, faces +Z, and no joint is turned.
#pragma once

#include <myriad/common.h>

#include <glm/glm.hpp>

#include <array>
#include <cstdint>

namespace app::demos::mechs {

/// Those of a limb are the left one's, at +X.
enum Joint : std::uint8_t {
  kRoot,
  kHips,
  kWaist,
  kChest,
  kNeck,
  kHead,
  kShoulder,
  kElbow,
  kWrist,
  kThigh,
  kKnee,
  kAnkle,
};

constexpr std::uint32_t kJointsOfSide = kAnkle + 1 - kShoulder;

/// Its twin on the right, or else itself.
constexpr std::uint32_t rightOf(std::uint32_t joint) { return joint < kShoulder ? joint : joint + kJointsOfSide; }

constexpr std::uint32_t kWeaponSocket = rightOf(kAnkle) + 1;
constexpr std::uint32_t kJointCount = kWeaponSocket + 1;

struct RestJoint {
  const char* name;
  std::uint32_t parent;
  glm::vec3 position;  ///< In the mech's space.
};

constexpr std::array<RestJoint, kJointCount> kRig{{
    {"root", MYR_NONE, {0.0F, 0.0F, 0.0F}},
    {"hips", kRoot, {0.0F, 4.0F, 0.0F}},
    {"waist", kHips, {0.0F, 4.5F, 0.0F}},
    {"chest", kWaist, {0.0F, 5.0F, 0.0F}},
    {"neck", kChest, {0.0F, 6.5F, 0.1F}},
    {"head", kNeck, {0.0F, 6.8F, 0.1F}},
    {"left shoulder", kChest, {1.75F, 6.0F, 0.0F}},
    {"left elbow", kShoulder, {1.75F, 4.75F, 0.0F}},
    {"left wrist", kElbow, {1.75F, 3.3F, 0.0F}},
    {"left thigh", kHips, {0.85F, 3.85F, 0.0F}},
    {"left knee", kThigh, {0.85F, 2.35F, 0.25F}},
    {"left ankle", kKnee, {0.85F, 0.6F, 0.0F}},
    {"right shoulder", kChest, {-1.75F, 6.0F, 0.0F}},
    {"right elbow", rightOf(kShoulder), {-1.75F, 4.75F, 0.0F}},
    {"right wrist", rightOf(kElbow), {-1.75F, 3.3F, 0.0F}},
    {"right thigh", kHips, {-0.85F, 3.85F, 0.0F}},
    {"right knee", rightOf(kThigh), {-0.85F, 2.35F, 0.25F}},
    {"right ankle", rightOf(kKnee), {-0.85F, 0.6F, 0.0F}},
    {"weapon socket", rightOf(kWrist), {-1.75F, 2.95F, 0.0F}},
}};

}  // namespace app::demos::mechs
