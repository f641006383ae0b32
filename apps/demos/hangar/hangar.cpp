#include "demos/hangar/hangar.h"

#include <algorithm>

#include "common/failure.h"
#include "demos/demos.h"
#include "demos/hangar/fittings.h"
#include "demos/hangar/glows.h"
#include "demos/hangar/hall.h"
#include "demos/hangar/kit.h"
#include "demos/hangar/lamps.h"
#include "demos/hangar/plan.h"
#include "demos/mechs/troop.h"

namespace app::demos::hangar {
namespace {

/// At which the lightest choice of parts has over a million triangles.
constexpr float kDetail = 3.1F;

constexpr glm::vec2 kPatrolCenter{0.0F, -30.0F};
constexpr float kPatrolRadius = 5.5F;
constexpr float kPatrolStart = -1.2F;

struct Exhibit {
  std::array<mechs::Line, mechs::kSlots> parts;
  mechs::Clip clip;
  float phase = 0.0F;  ///< At which it stands still.
};

constexpr std::array<Exhibit, kMechs> kExhibits = [] {
  using enum mechs::Line;
  using enum mechs::Clip;
  return std::array<Exhibit, kMechs>{{{{kLancer, kLancer, kLancer, kLancer, kLancer}, kIdle, 0.05F},
                                      {{kBulwark, kBulwark, kBulwark, kBulwark, kBulwark}, kIdle, 0.9F},
                                      {{kWasp, kWasp, kWasp, kWasp, kWasp}, kGuard},
                                      {{kLancer, kBulwark, kLancer, kBulwark, kWasp}, kIdle, 0.8F},
                                      {{kWasp, kLancer, kBulwark, kLancer, kBulwark}, kAim},
                                      {{kBulwark, kWasp, kLancer, kWasp, kLancer}, kIdle},
                                      {{kLancer, kWasp, kWasp, kLancer, kWasp}, kIdle, 0.2F},
                                      {{kWasp, kBulwark, kBulwark, kWasp, kLancer}, kGuard},
                                      {{kBulwark, kLancer, kWasp, kBulwark, kBulwark}, kIdle, 0.1F},
                                      {{kLancer, kLancer, kBulwark, kWasp, kWasp}, kAim},
                                      {{kWasp, kWasp, kLancer, kBulwark, kLancer}, kAim},
                                      {{kBulwark, kBulwark, kLancer, kLancer, kBulwark}, kWalk}}};
}();

mechs::Footing levelFloor(glm::vec2 /*place*/) { return {}; }
mechs::Footing levelPlinth(glm::vec2 /*place*/) { return {.height = kPlinthHeight}; }

/// A clip that is asked for takes the place of its own, and is played on the spot.
void pose(const Playback& playback, std::size_t index, Actor& actor) {
  constexpr std::uint32_t kMechsOfSide = kBaysOfSide - kCargoBays;
  const Exhibit& exhibit = kExhibits.at(index);
  const mechs::Gait& gait = mechs::gaitOf(exhibit.clip);
  const bool walks = exhibit.clip == mechs::kWalk;
  const bool asked = playback.clip != MYR_NONE;
  const double loops = walks && !asked ? playback.time / gait.seconds : 0.0;
  const mechs::Step own{exhibit.clip, exhibit.clip, 0.0F, static_cast<float>(glm::fract(exhibit.phase + loops))};
  const mechs::Step step = asked ? mechs::stepOf(playback) : own;

  if (index == 0) {
    takeStep(actor, step, {kDais.x, kDais.z}, -0.3F, levelPlinth);
  } else if (walks) {
    const auto angle =
        static_cast<float>(std::fmod(kPatrolStart + (loops * gait.travel() / kPatrolRadius), glm::two_pi<double>()));
    takeStep(actor, step, kPatrolCenter + (kPatrolRadius * glm::vec2(std::sin(angle), std::cos(angle))),
             angle + glm::half_pi<float>(), levelFloor);
  } else {
    const auto place = static_cast<std::uint32_t>(index - 1);
    const Bay bay{place < kMechsOfSide ? -1.0F : 1.0F, kCargoBays + (place % kMechsOfSide)};
    const glm::vec3 origin = bay.toWorld(glm::vec3(0.0F));
    takeStep(actor, step, {origin.x, origin.z}, 0.75F * bay.heading(), levelPlinth);
  }
}

}  // namespace

Cast castSquadron(const MyrContents* model, std::uint32_t count, Contents& contents) {
  if (count > kMechs) throw UsageError("{}: --demo-count: it has room for {} mechs", kHangarName, kMechs);
  Cast cast = mechs::castMechs(model, kLinesOnShow, count, pose, contents);
  for (std::size_t i = 0; i < count; ++i) std::ranges::copy(kExhibits.at(i).parts, cast.actors[i].parts.begin());
  return cast;
}

}  // namespace app::demos::hangar

myriad::Source app::demos::makeHangar(double size) {
  using namespace hangar;
  Model model;
  mechs::addLibrary(model, kLinesOnShow, kDetail * static_cast<float>(std::sqrt(size)), addFittings);
  addMaterials(model);
  addHall(model);
  addGlows(model);
  addLamps(model);
  model.addCamera("hero", kEye, {2.0, 4.45, 0.0}, 45.0);
  model.addCamera("portrait", {9.0, 6.0, 6.2}, {4.6, 6.7, 0.0}, 38.0);
  model.addCamera("bay", {-3.0, 2.2, -8.0}, {-14.5, 4.8, -18.5}, 48.0);
  model.addCamera("gallery", {-9.0, 11.0, 18.0}, {3.0, 2.5, -12.0}, 50.0);
  return model.toSource();
}
