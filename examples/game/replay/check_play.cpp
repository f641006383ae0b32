// Liveries as JSON, clip planes, rays that ignore layers, and the game itself: damage, saving, and a whole wave.
#include <glm/gtc/color_space.hpp>

#include "game/replay/autopilot.h"
#include "game/replay/checks.h"

namespace game {
namespace {

/// The share of the mech's armour that is drawn in an sRGB colour. Wear and emblems take the rest.
double coatedShare(Trial& trial, const glm::vec3& srgb, const char* name) {
  const Scene scene = trial.session.scene(Trial::kSize);
  const Capture capture = trial.capture(scene, name);
  std::vector<Sample> armour = capture.find(Pane(scene.sights[0]), tagOf(Kind::kPilot));
  std::erase_if(armour, [&](const Sample& sample) {
    return std::string_view(
               get<MyrMaterial>(myrGetMaterial, trial.session.content.mechs.contents(), sample.material).name) !=
           "armour";
  });
  return meanOf(armour, [&](const Sample& sample) {
    // Chips that are smaller than a pixel tint it a little.
    return glm::distance(unpacked(capture.albedo[sample.pixel]), glm::convertSRGBToLinear(srgb / 255.0F)) < 0.04F;
  });
}

/// Fires one shot at a point, and waits for it to land.
Impact shoot(Trial& trial, const glm::vec3& point) {
  trial.step({.pilots = {{{.look = lookAt(trial.pilot(), point), .fire = true}}}});
  const std::vector<Impact>& impacts = trial.battle().world().impacts;
  trial.playUntil("a shot landed", [&] { return !impacts.empty(); }, [] { return PilotControls{}; });
  return impacts.front();
}

}  // namespace

void checkGarage(Trial& trial) {
  const auto press = [&](int right, int down, int count = 1) {
    trial.step({.pilots = {{{.menu = {right, down}}}}}, count);
  };
  trial.startAt({4.0F, 56.0F}, onGround(kHamlet));
  trial.step({.toggle_garage = true});
  trial.expect("share of the armour in the colour of pilot0.json", coatedShare(trial, {0xDE, 0xE0, 0xE4}, "garage"),
               0.7, 1.0);

  press(0, 1);
  press(1, 0);
  const Scene scene = trial.session.scene(Trial::kSize);
  const Capture capture = trial.capture(scene, "refit");
  const auto highest = [](const std::vector<glm::vec3>& points) {
    return points.empty() ? NAN : std::ranges::max(points, {}, &glm::vec3::y).y;
  };
  std::vector<glm::vec3> drawn;
  for (const Sample& sample : capture.find(Pane(scene.sights[0]), tagOf(Kind::kPilot))) drawn.push_back(sample.point);
  const float ceiling = scene.sights[0].ceiling.value_or(NAN);
  trial.expect("metres by which a clipped mech passes the plane", highest(drawn) - ceiling, -0.1, 0.01);
  trial.expect("the same for its shadow's caster", highest(capture.casters(trial.nearShadows(scene))) - ceiling, -0.5,
               0.05);

  press(0, 1, Garage::kCoat - 1);
  press(1, 0, 6);
  trial.step({.save = true});
  press(1, 0);
  trial.step({.load = true});
  trial.expect("share of it in the colour that was saved", coatedShare(trial, {226, 104, 30}, "repainted"), 0.7, 1.0);
  trial.expect("product line of the torso that was saved", trial.pilot().mech.loadout().lines[1], 1, 1);

  SavedGame spoiled = SavedGame::read(trial.savePath());
  spoiled.score = 1000;
  spoiled.pilots[1].livery = R"({"zones": [{"color": "#ffffff", "roughness": 7}]})";
  spoiled.write(trial.savePath());
  trial.step({.load = true});
  trial.expect("score after a game with a wrong livery was refused", trial.battle().score(), 0, 0);
  trial.step({.toggle_garage = true});
}

void checkDamageAndSaving(Trial& trial) {
  const World& world = trial.battle().world();
  const SavedGame whole = trial.battle().snapshot();
  const glm::vec3 wall = transformed(kPlots[2].transform(), {1.5F, 3.0F, 3.8F});
  const glm::vec2 tree =
      std::ranges::min(world.woods.places(), {}, [](glm::vec2 place) { return glm::distance(place, {45.0F, 50.0F}); });
  // A narrow view of each, in which to count what rays hit.
  const auto count_hits = [&](const glm::vec3& point, uint32_t layer) {
    const Pane pane({point + glm::vec3(4.0F, 0.0F, 12.0F), point, engine::perspective(12.0F, 1.0F, 9.0F)},
                    {0, 0, 16, 16});
    const std::vector<Sample> hits = traceRays(trial.session, pane, layer, 1);
    return static_cast<double>(
        std::ranges::count_if(hits, [&](const Sample& hit) { return glm::distance(hit.point, point) < 2.0F; }));
  };
  const auto count_both = [&] {
    return glm::dvec2(count_hits(wall, kBuildingLayer), count_hits(onGround(tree) + (5.0F * kUp), kTreeLayer));
  };
  const glm::dvec2 standing_hits = count_both();

  // The shot leaves the mech's own gun, and passes through grass and bushes.
  trial.startAt({-8.0F, 12.0F}, onGround({-2.0F, -12.0F}));
  const Impact miss = shoot(trial, onGround({-2.0F, -12.0F}));
  trial.expect("metres from a shot at the ground to where it was aimed",
               glm::distance(miss.position, onGround({-2.0F, -12.0F})), 0.0, 1.0);
  trial.startAt({-6.0F, 12.0F}, wall);
  trial.expect("metres from a shot at a wall to where it was aimed", glm::distance(shoot(trial, wall).position, wall),
               0.0, 1.0);
  trial.startAt(tree + glm::vec2(0.0F, 12.0F), onGround(tree));
  trial.step({.pilots = {{{.walk = walkTo(trial.pilot(), tree)}}}}, 40);
  trial.step({}, 40);
  std::ignore = trial.capture(trial.closeUp(wall + glm::vec3(5.0F, 3.0F, 14.0F), wall, kOutdoorLayers), "damage");

  const glm::dvec2 damaged = count_both() / standing_hits;
  trial.expect("share of the wall that is left there", damaged.x, 0.0, 0.5);
  trial.expect("share of the trampled tree that is left there", damaged.y, 0.0, 0.1);
  trial.step({.save = true});
  trial.session.battle.restore(whole);
  trial.expect("error in both after a new game", glm::distance(count_both() / standing_hits, glm::dvec2(1.0)), 0.0,
               0.2);
  trial.step({.load = true}, 2);
  trial.expect("error in both after loading", glm::distance(count_both() / standing_hits, damaged), 0.0, 0.05);
}

void checkWave(Trial& trial) {
  const Battle& battle = trial.battle();
  trial.playUntil(
      "the wave was beaten", [&] { return battle.wave() == 2; },
      [&] { return fightRaiders(battle, trial.pilot(), Trial::kStepSeconds); });
  trial.expect("score for a ghost, two raiders and the hamlet", battle.score(), 450, 950);
  trial.expect("pipelines that calls have compiled since loading", static_cast<double>(trial.session.lateCompiles()), 0,
               0);
}

}  // namespace game
