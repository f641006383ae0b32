// The mechs of `demo:forest`. They walk in rings around the hamlet, through the meadow and the woods, and fire in
// bouts: at a building, or at whatever lies ahead. All that they do is a function of the time.
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "demos/forest/forest.h"
#include "demos/forest/land.h"
#include "demos/mechs/troop.h"
#include "demos/noise.h"

namespace app::demos::forest {
namespace {

using namespace mechs;

constexpr float kFirstRing = 30.0F;
constexpr float kRingSpacing = 9.0F;
constexpr float kFileSpacing = 50.0F;
constexpr float kPushNewtons = 4.0e5F;
constexpr float kRange = 300.0F;

/// In steps of the simulation. A mech takes aim, fires from the first of these times to the last, and lowers its gun.
constexpr std::uint64_t kReload = 48;
constexpr std::uint64_t kFirstShot = 2 * kReload;
constexpr std::uint64_t kLastShot = 5 * kReload;
constexpr std::uint64_t kBout = 8 * kReload;

Footing footingOnLand(glm::vec2 place) {
  const auto rise = [&](glm::vec2 half_step) { return heightAt(place + half_step) - heightAt(place - half_step); };
  return {heightAt(place), {rise({0.5F, 0.0F}), rise({0.0F, 0.5F})}};
}

/// Where a mech is, and how its legs stand.
struct Stance {
  /// From the mech's own space.
  [[nodiscard]] glm::vec3 toWorld(const glm::vec3& point) const {
    const glm::mat3 turn = glm::rotate(glm::mat4(1.0F), heading, {0.0F, 1.0F, 0.0F});
    return glm::vec3(place.x, height, place.y) + (turn * point);
  }

  glm::vec2 place;
  float height;
  float heading;
  Step step;
};

struct Walker {
  [[nodiscard]] Stance stanceAt(double time) const {
    const double loops = time / gaitOf(kWalk).seconds;
    const auto angle = static_cast<float>(
        start + std::fmod(direction * loops * gaitOf(kWalk).travel() / radius, glm::two_pi<double>()));
    const glm::vec2 place = radius * glm::vec2(std::sin(angle), std::cos(angle));
    return {place,
            heightAt(place),
            angle + (direction * glm::half_pi<float>()),
            {kWalk, kWalk, 0.0F, static_cast<float>(glm::fract(loops + (0.37 * number)))}};
  }

  /// Its bouts are this many steps ahead of the clock.
  [[nodiscard]] std::uint64_t lead() const { return kReload * number * 7 / 4; }

  [[nodiscard]] glm::vec3 targetOf(std::uint64_t bout) const {
    Random random((bout << 20U) + number);
    if ((bout + number) % 2 == 0) {
      const Plot& plot = kHamlet.at(random.below(kHamlet.size()));
      return {plot.place.x, random.between(1.5F, (3.0F * static_cast<float>(plot.floors)) + 1.0F), plot.place.y};
    }
    const double end = (static_cast<double>((bout + 1) * kBout) - static_cast<double>(lead())) * kStepSeconds;
    return stanceAt(end).toWorld({random.between(-14.0F, 14.0F), 2.0F, 35.0F});
  }

  std::uint32_t number = 0;
  float radius = 0.0F;
  float start = 0.0F;      ///< Its angle around the hamlet at first.
  float direction = 1.0F;  ///< Or -1.
};

/// The first of each ring starts by the meadow, and walks toward it.
std::vector<Walker> lineUp(std::uint32_t count) {
  std::vector<Walker> walkers;
  for (std::uint32_t ring = 0; walkers.size() < count; ++ring) {
    const float radius = kFirstRing + (kRingSpacing * static_cast<float>(ring));
    const float direction = ring % 2 == 0 ? 1.0F : -1.0F;
    const float lead_in = ring % 3 == 0 ? 12.0F : 40.0F;
    const auto places = static_cast<std::uint32_t>(glm::two_pi<float>() * radius / kFileSpacing);
    for (std::uint32_t i = 0; i < places && walkers.size() < count; ++i) {
      const float behind =
          (lead_in / radius) + (glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(places));
      walkers.push_back({static_cast<std::uint32_t>(walkers.size()), radius, -direction * behind, direction});
    }
  }
  return walkers;
}

void takeAim(const Walker& walker, double time, Actor& actor) {
  const double steps = (time / kStepSeconds) + static_cast<double>(walker.lead());
  const auto within = static_cast<float>(std::fmod(steps, kBout));
  const float weight = glm::smoothstep(0.0F, float{kFirstShot - 12}, within) *
                       (1.0F - glm::smoothstep(float{kLastShot + kReload}, float{kBout}, within));
  actor.layers.emplace_back(layerOf(kAim, 0.75, weight)).mask = kUpperBody.data();
  if (within >= kFirstShot && within < kLastShot + kReload) {
    actor.layers.emplace_back(layerOf(kRecoil, within * kStepSeconds, 1.0F)).mode = MYR_LAYER_ADD_FROM_START;
  }

  const glm::vec3 target = glm::inverse(toMatrix(actor.world_from_character)) *
                           glm::dvec4(walker.targetOf(static_cast<std::uint64_t>(steps) / kBout), 1.0);
  actor.look_ats.push_back({.struct_size = sizeof(MyrLookAt),
                            .joint = kWaist,
                            .target = {target.x, kRig[kWaist].position.y, target.z},
                            .weight = weight});
  actor.look_ats.push_back({.struct_size = sizeof(MyrLookAt),
                            .joint = rightOf(kElbow),
                            .target = {target.x, target.y, target.z},
                            .forward = {0.0F, -1.0F, 0.0F},
                            .weight = weight});
}

/// A clip that is asked for is played on the spot.
void perform(const Walker& walker, const Playback& playback, Actor& actor) {
  const bool asked = playback.clip != MYR_NONE;
  const Stance stance = walker.stanceAt(asked ? 0.0 : playback.time);
  takeStep(actor, asked ? stepOf(playback) : stance.step, stance.place, stance.heading, footingOnLand);
  if (!asked) takeAim(walker, playback.time, actor);
}

/// A capsule for each leg, and one across the shoulders.
void addColliders(const Walker& walker, const Stance& before, const Stance& now, Moves& moves) {
  const auto add = [&](float radius, const auto& end) {
    const Capsule from{before.toWorld(end(before, 0)), before.toWorld(end(before, 1))};
    const Capsule to{now.toWorld(end(now, 0)), now.toWorld(end(now, 1))};
    moves.colliders.emplace_back(sweep(from, to, radius, kPushNewtons)).id = walker.number;
  };
  for (const float side : {1.0F, -1.0F}) {
    add(0.8F, [&](const Stance& stance, int end) {
      return end == 0 ? stance.step.ankle(side) : kRig[kThigh].position * glm::vec3(side, 1.0F, 1.0F);
    });
  }
  add(1.3F,
      [](const Stance&, int end) { return kRig[end == 0 ? std::uint32_t{kShoulder} : rightOf(kShoulder)].position; });
}

void addShot(const Walker& walker, const Stance& stance, std::uint64_t step, Moves& moves) {
  const std::uint64_t own = step + walker.lead();
  if (own % kReload != 0 || own % kBout < kFirstShot || own % kBout > kLastShot) return;
  // The gun is at arm's length, to the right of the way that it aims.
  const glm::vec3 chest = stance.toWorld({0.0F, 5.4F, 0.0F});
  const glm::vec3 target = walker.targetOf(own / kBout);
  const glm::vec3 ahead = glm::normalize(target - chest);
  const glm::vec3 muzzle = chest + (4.5F * ahead) + (1.7F * glm::cross(ahead, {0.0F, 1.0F, 0.0F}));
  Random random((own << 20U) + walker.number);
  const glm::vec3 spread{random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)};
  const glm::vec3 way = glm::normalize(glm::normalize(target - muzzle) + (0.04F * spread));
  moves.shots.push_back(segment(muzzle, muzzle + (kRange * way), tagOfActor(walker.number)));
}

}  // namespace

Cast castPatrol(const MyrContents* model, std::uint32_t count, Contents& contents) {
  const auto direct = [walkers = lineUp(count)](const Playback& playback, std::size_t index, Actor& actor) {
    perform(walkers[index], playback, actor);
  };
  return castMechs(model, kLines, count, direct, contents);
}

Staging stage(std::uint32_t count) {
  Staging staging{.wind = {.speed = 7.0F, .heading = -0.4F}, .tracer_mesh = kTracerMesh};
  for (std::uint32_t species = 0; species < kSpeciesCount; ++species) {
    staging.kinds[kFirstPlantMesh + species].species.fall = species < kHazel ? MYR_FALL_TOPPLE : MYR_FALL_CRUSH;
  }
  MyrSpecies& giant = staging.kinds[kFirstPlantMesh + kGiantOak].species;
  giant.strength = 2000.0F;
  giant.stiffness = 5000.0F;
  giant.reach = 0.1F;
  staging.kinds[kFirstPlantMesh + kHazel].draw_distance = 400.0F;
  for (const Species low : {kFern, kGrass, kDaisies}) staging.kinds[kFirstPlantMesh + low].draw_distance = 130.0F;

  staging.script = [walkers = lineUp(count)](std::uint64_t step) {
    Moves moves;
    const double time = static_cast<double>(step) * kStepSeconds;
    for (const Walker& walker : walkers) {
      const Stance now = walker.stanceAt(time);
      addColliders(walker, walker.stanceAt(time - kStepSeconds), now, moves);
      addShot(walker, now, step, moves);
    }
    return moves;
  };
  return staging;
}

}  // namespace app::demos::forest
