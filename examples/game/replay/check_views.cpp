// Oblique projections, layers, and views in rectangles.
#include "game/render/cameras.h"
#include "game/replay/autopilot.h"
#include "game/replay/checks.h"

namespace game {
namespace {

/// The share of the rays' hits that were drawn too, at about the same place.
double agreement(const Capture& capture, const Pane& pane, std::vector<Sample> hits) {
  // Rays stop at the glasshouse's panes, which the G-buffer leaves out.
  std::erase_if(hits, [](const Sample& hit) { return hit.tag == tagOf(Kind::kBuilding, 0); });
  return meanOf(hits, [&](const Sample& hit) {
    const float apart = glm::distance(pane.pointAt(hit.pixel, capture.depth[hit.pixel]), hit.point);
    return capture.ids[hit.pixel].x == hit.tag && apart < 0.1F * glm::distance(hit.point, pane.camera.position);
  });
}

}  // namespace

void checkLake(Trial& trial) {
  trial.startAt({0.0F, 35.0F}, onGround(kHamlet));
  const Scene scene = trial.session.scene(Trial::kSize);
  const Capture capture = trial.capture(scene, "lake");
  const Pane mirror(mirrorCamera(scene.sights[0].camera), trial.session.targets.mirrorOf(scene.sights[0].rect));

  float lowest = INFINITY;
  for (const Sample& sample : capture.find(mirror, tagOf(Kind::kPilot))) lowest = std::min(lowest, sample.point.y);
  trial.expect("metres of the mech that are under water", kWaterLevel - trial.pilot().mech.stance().position.y, 1.5,
               2.5);
  trial.expect("metres above the water at which its reflection ends", lowest - kWaterLevel, -0.02, 0.4);

  std::vector<Sample> hits = traceRays(trial.session, mirror, kMirroredLayers, 1);
  std::erase_if(
      hits, [](const Sample& hit) { return kindOf(hit.tag) != Kind::kBuilding && kindOf(hit.tag) != Kind::kPilot; });
  // A mirror has few pixels, so many are on an outline.
  trial.expect("share of the mech and the houses that the mirror has where rays do", agreement(capture, mirror, hits),
               0.85, 1.0);
}

void checkSplitScreen(Trial& trial) {
  trial.startAt({-2.0F, -2.0F}, onGround(kHamlet));
  trial.step({.pilots = {{{.toggle_cockpit = true}}}, .toggle_split = true});
  for (int i = 0; i < 15; ++i)
    trial.step({.pilots = {{{}, {.look = lookAt(trial.pilot(1), trial.pilot().mech.chest())}}}});
  const Scene scene = trial.bareScene();
  const Capture capture = trial.capture(scene, "split");

  for (const Sight& sight : scene.sights) {
    const std::vector<Sample> hits = traceRays(trial.session, Pane(sight), sight.layers, 3);
    trial.expect("share of a half of the screen that agrees with rays", agreement(capture, Pane(sight), hits), 0.95,
                 1.0);
  }
  const auto seen = [&](uint32_t seat, Kind kind) {
    return sizeOf(capture.find(Pane(scene.sights[seat]), tagOf(kind, 0)));
  };
  trial.expect("pixels of the cockpit that its pilot sees", seen(0, Kind::kCockpit), 1000, INFINITY);
  trial.expect("pixels of the body that its pilot sees", seen(0, Kind::kPilot), 0, 0);
  trial.expect("pixels of the cockpit that the other sees", seen(1, Kind::kCockpit), 0, 0);
  trial.expect("pixels of the body that the other sees", seen(1, Kind::kPilot), 200, INFINITY);

  const Pane sun = trial.nearShadows(scene);
  const glm::vec3 chest = trial.pilot().mech.chest() + (0.5F * kUp);
  const glm::uvec2 texel = sun.pixelOf(chest);
  trial.expect("metres from the unseen body's chest to what casts its shadow",
               glm::distance(sun.pointAt(texel, capture.shadows[texel] / kSunRange), chest), 0.0, 3.5);
  trial.step({.pilots = {{{.toggle_cockpit = true}}}, .toggle_split = true});
}

void checkResizing(Trial& trial) {
  constexpr VkExtent2D kSmaller{208, 117};
  trial.startAt({40.0F, 10.0F}, onGround(kHamlet));
  std::ignore = trial.captureStep({}, [&] { return trial.bareScene(); });
  const Pane before(trial.bareScene(kSmaller).sights[0]);
  const Capture capture =
      trial.captureStep({.pilots = {{{.look = {0.06F, 0.0F}}}}}, [&] { return trial.bareScene(kSmaller); });

  const Pane now(trial.bareScene(kSmaller).sights[0]);
  const std::vector<Sample> ground = capture.find(now, tagOf(Kind::kGround));
  const auto moved = [&](const Sample& sample) { return now.pixelOf(sample.point) - before.pixelOf(sample.point); };
  trial.expect("pixels that the ground moved as the view shrank",
               meanOf(ground, [&](const Sample& sample) { return glm::length(moved(sample)); }), 2.0, 20.0);
  trial.expect("pixels by which motion vectors differ from that",
               meanOf(ground,
                      [&](const Sample& sample) {
                        return glm::distance(glm::vec2(unpacked(capture.motion[sample.pixel])), moved(sample));
                      }),
               0.0, 0.05);
  const Pane beside(now.camera, {kSmaller.width, 0, Trial::kSize.width - kSmaller.width, Trial::kSize.height});
  trial.expect("share of the pixels beside it that were drawn to",
               meanOf(beside.pixels(), [&](glm::uvec2 pixel) { return capture.depth[pixel] != 0.0F; }), 0, 0);
}

}  // namespace game
