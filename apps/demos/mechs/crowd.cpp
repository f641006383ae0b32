#include "demos/mechs/crowd.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>

#include "demos/mechs/parts.h"
#include "demos/mechs/troop.h"
#include "demos/noise.h"

namespace app::demos::mechs {
namespace {

constexpr float kSpacing = 11.0F;
constexpr double kTurn = glm::two_pi<double>();
/// Of the sine by which one clip fades to another and back, in radians a second.
constexpr double kFadeRate = 0.45;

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
  const Step own{role.drill.first, role.drill.second,
                 0.5F + (0.5F * static_cast<float>(std::sin(role.fade_start + (kFadeRate * time)))),
                 static_cast<float>(glm::fract(role.phase_start + (time / role.drill.seconds)))};
  const float progress = asked ? 0.0F : static_cast<float>(progressOf(role, time));
  const glm::vec2 place = role.radius * glm::vec2(std::sin(role.angle + progress), std::cos(role.angle + progress));
  takeStep(actor, asked ? stepOf(playback) : own, place, role.heading + progress, footingAt);
  if (!asked) addGesture(actor, role, time);
}

}  // namespace

Cast castCrowd(const MyrContents* model, std::uint32_t count, Contents& contents) {
  const auto direct = [roles = assignRoles(count)](const Playback& playback, std::size_t index, Actor& actor) {
    perform(roles[index], playback, actor);
  };
  return castMechs(model, kLines, count, direct, contents);
}

}  // namespace app::demos::mechs
