#include "demos/mechs/crowd.h"

#include <myriad/builder.h>

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "demos/mechs/clips.h"
#include "demos/mechs/ground.h"
#include "demos/mechs/parts.h"
#include "demos/mechs/rig.h"
#include "demos/noise.h"

namespace app::demos::mechs {
namespace {

constexpr float kSpacing = 11.0F;
constexpr double kTurn = glm::two_pi<double>();
/// Of the sine by which one clip fades to another and back, in radians a second.
constexpr double kFadeRate = 0.45;

constexpr auto kUpperBody = [] {
  std::array<float, kJointCount> mask{};
  for (std::uint32_t joint = kWaist; joint < kJointCount; ++joint) {
    mask.at(joint) = joint == kWaist ? 1.0F : mask.at(kRig.at(joint).parent);
  }
  return mask;
}();

/// Two clips that fade into each other, in step.
struct Drill {
  Clip first;
  Clip second;
  float seconds;  ///< Of a loop.
};

/// All in a ring that moves keep one drill, so that none runs into another.
constexpr auto kMarches = std::to_array<Drill>({{kWalk, kWalk, 1.8F}, {kWalk, kRun, 1.35F}, {kRun, kRun, 1.1F}});
constexpr auto kStands =
    std::to_array<Drill>({{kIdle, kAim, 3.5F}, {kIdle, kGuard, 3.0F}, {kAim, kGuard, 2.8F}, {kIdle, kIdle, 4.0F}});

/// What one mech does, at any time.
struct Role {
  float radius = 0.0F;
  float angle = 0.0F;      ///< Around the middle, at first.
  float direction = 0.0F;  ///< 1 or -1 around its ring, or 0 if it stands.
  float heading = 0.0F;
  Drill drill = kStands.back();
  float fade_start = 0.0F;
  float phase_start = 0.0F;
  Clip gesture = kAim;  ///< Of the upper body.
  float gesture_start = 0.0F;
};

std::vector<Role> assignRoles(std::uint32_t count) {
  constexpr std::array kGestures{kAim, kAim, kGuard, kWave, kIdle};
  Random random(5);
  std::vector<Role> roles{{.heading = 0.15F, .drill = kStands.front(), .gesture = kIdle}};
  for (std::uint32_t ring = 1; roles.size() < count; ++ring) {
    const float radius = kSpacing * (0.4F + static_cast<float>(ring));
    const auto places =
        std::min<std::size_t>(static_cast<std::size_t>(kTurn * radius / kSpacing), count - roles.size());
    const bool stands = ring % 3 == 1;
    const float direction = ring % 3 == 0 ? 1.0F : -1.0F;
    for (std::size_t i = 0; i < places; ++i) {
      const float place = static_cast<float>(i) + random.between(-0.15F, 0.15F);
      Role role{.radius = radius + random.between(-1.8F, 1.8F),
                .angle = glm::two_pi<float>() * place / static_cast<float>(places),
                .direction = stands ? 0.0F : direction,
                .drill = stands ? kStands.at(random.below(kStands.size())) : kMarches.at(ring / 2 % kMarches.size()),
                .fade_start = stands ? random.between(0.0F, 6.0F) : static_cast<float>(ring),
                .phase_start = random.between(0.0F, 1.0F),
                .gesture = kGestures.at(random.below(kGestures.size())),
                .gesture_start = random.between(0.0F, 6.0F)};
      role.heading = role.angle + (stands ? random.between(-0.6F, 0.6F) : direction * glm::half_pi<float>());
      roles.push_back(role);
    }
  }
  return roles;
}

/// The legs' two clips at one moment.
struct Step {
  [[nodiscard]] glm::vec3 ankle(float side) const {
    return glm::mix(gaitOf(first).ankleAt(phase, side), gaitOf(second).ankleAt(phase, side), fade);
  }

  std::uint32_t first;
  std::uint32_t second;
  float fade;
  float phase;
};

MyrLayer layerOf(std::uint32_t clip, double time, float weight) {
  return {.struct_size = sizeof(MyrLayer), .clip = clip, .time = time, .weight = weight, .loop = true};
}

/// The angle by which it has gone round its ring: its speed, integrated over the fades.
double progressOf(const Role& role, double time) {
  if (role.direction == 0.0F) return 0.0;
  const double faded =
      0.5 * (time + ((std::cos(role.fade_start) - std::cos(role.fade_start + (kFadeRate * time))) / kFadeRate));
  const double loops =
      (gaitOf(role.drill.first).travel() * (time - faded)) + (gaitOf(role.drill.second).travel() * faded);
  const double ring_radius = kSpacing * (0.4 + std::round((role.radius / kSpacing) - 0.4));
  return std::fmod(role.direction * loops / (role.drill.seconds * ring_radius), kTurn);
}

/// Stands it as low as its lower foot, and lays each foot on the ground.
void placeOnGround(Actor& actor, const Step& step, float radius, float angle, float heading) {
  const glm::mat3 turn = glm::rotate(glm::mat4(1.0F), heading, {0.0F, 1.0F, 0.0F});
  glm::vec3 origin(radius * std::sin(angle), std::numeric_limits<float>::max(), radius * std::cos(angle));
  for (const std::uint32_t thigh : {std::uint32_t{kThigh}, rightOf(kThigh)}) {
    const float side = thigh == kThigh ? 1.0F : -1.0F;
    const glm::vec3 ankle = step.ankle(side);
    const glm::vec3 offset = turn * ankle;
    const Footing footing = footingAt({origin.x + offset.x, origin.z + offset.z});
    const glm::vec3 normal = glm::normalize(glm::vec3(-footing.slope.x, 1.0F, -footing.slope.y)) * turn;
    const glm::vec4 tilt = glm::normalize(glm::vec4(normal.z, 0.0F, -normal.x, 1.0F + normal.y));
    actor.reaches.push_back({.struct_size = sizeof(MyrReach),
                             .joints = {thigh, thigh + 1, thigh + 2},
                             .target = {ankle.x, ankle.y + footing.height, ankle.z},
                             .pole = {0.1F * side, 0.0F, 1.0F},
                             .end_rotation = {tilt.x, tilt.y, tilt.z, tilt.w},
                             .weight = 1.0F});
    origin.y = std::min(origin.y, footing.height);
  }
  for (MyrReach& reach : actor.reaches) reach.target[1] -= origin.y;
  glm::mat4 world(turn);
  world[3] = {origin, 1.0F};
  actor.world_from_character = toTransform(world);
}

/// Fades a clip in and out above the waist, adds recoil if it aims, and lets the head wander.
void addGesture(Actor& actor, const Role& role, double time) {
  const double own_time = time + (3.0 * role.gesture_start);
  const float weight = glm::smoothstep(-0.3F, 0.3F, static_cast<float>(std::sin(0.35 * own_time)));
  actor.layers.emplace_back(layerOf(role.gesture, own_time, weight)).mask = kUpperBody.data();
  if (role.gesture == kAim) {
    actor.layers.emplace_back(layerOf(kRecoil, own_time, weight * weight)).mode = MYR_LAYER_ADD_FROM_START;
  }
  actor.look_ats.push_back({.struct_size = sizeof(MyrLookAt),
                            .joint = kHead,
                            .target = {12.0F * static_cast<float>(std::sin(0.5 * own_time)), 6.0F, 20.0F},
                            .weight = 0.6F});
}

/// A clip that is asked for takes the place of the role, and is played on the spot.
void perform(const Role& role, const Playback& playback, Actor& actor) {
  const double time = playback.time;
  const bool asked = playback.clip != MYR_NONE;
  Step step{role.drill.first, role.drill.second,
            0.5F + (0.5F * static_cast<float>(std::sin(role.fade_start + (kFadeRate * time)))),
            static_cast<float>(glm::fract(role.phase_start + (time / role.drill.seconds)))};
  if (asked) {
    step = {playback.clip, playback.second_clip != MYR_NONE ? playback.second_clip : playback.clip, playback.blend,
            static_cast<float>(glm::fract(time / gaitOf(playback.clip).seconds))};
  }
  actor.layers.push_back(layerOf(step.first, step.phase * gaitOf(step.first).seconds, 1.0F));
  if (step.second != step.first) {
    actor.layers.push_back(layerOf(step.second, step.phase * gaitOf(step.second).seconds, step.fade));
  }
  if (!asked) addGesture(actor, role, time);
  const float progress = asked ? 0.0F : static_cast<float>(progressOf(role, time));
  placeOnGround(actor, step, role.radius, role.angle + progress, role.heading + progress);
}

/// Steps through all combinations by a number that is prime to their count, so that none repeats before all are used.
std::vector<std::uint32_t> partsOf(std::uint32_t mech) {
  std::uint32_t digits = mech * 4799;
  std::vector<std::uint32_t> parts(kSlots);
  for (std::uint32_t& part : parts) {
    part = digits % kLines;
    digits /= kLines;
  }
  return parts;
}

}  // namespace

Cast castCrowd(const MyrContents* model, std::uint32_t count, Contents& contents) {
  // The skeleton has only the joints, and not the library's other nodes. Parts find them by name.
  Model rig;
  rig.addMesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
               .triangles = {{0, 1, 2}},
               .materials = {0}});  // a source needs one
  addRig(rig);
  const auto direct = [roles = assignRoles(count)](const Playback& playback, std::size_t index, Actor& actor) {
    perform(roles[index], playback, actor);
  };
  Cast cast(myrSourceContents(rig.toSource().get()), model, direct);

  std::uint32_t node = kJointCount;
  for (const char* slot : kSlotNames) {
    cast.slots.push_back({slot});
    for (const char* line : kLineNames) cast.slots.back().parts.push_back(cast.fit(line, {node++}));
  }
  for (std::uint32_t i = 0; i < count; ++i) cast.actors.push_back({.parts = partsOf(i)});
  cast.rest_min = {-2.6F, 0.0F, -1.4F};
  cast.rest_max = {2.6F, 7.6F, 1.4F};
  std::erase_if(contents.instances, [](const MyrNode& instance) { return instance.mesh < kSlots * kLines; });
  return cast;
}

}  // namespace app::demos::mechs
