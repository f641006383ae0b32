#include "game/replay/trial.h"

#include <iostream>

#include "game/render/cameras.h"
#include "game/replay/autopilot.h"

namespace game {

Trial::Trial(const std::filesystem::path& data_folder, const std::filesystem::path& out_folder)
    : folder_(out_folder),
      session(gpu_, {.data_folder = data_folder,
                     .save_path = savePath(),
                     .largest = kSize,
                     .shadow_size = 512,
                     .density = 0.03F,
                     .anti_aliased = false}) {
  std::filesystem::create_directories(out_folder);
}

void Trial::step(const Controls& controls, int count) {
  for (int i = 0; i < count; ++i) {
    call(myrWaitForStreaming, session.renderer.get());  // so that rays meet the same detail on any machine
    session.advance(controls, kStepSeconds);
    session.frames.submit();
  }
}

void Trial::playUntil(const char* goal, const std::function<bool()>& reached,
                      const std::function<PilotControls()>& steer) {
  for (int steps = 0; !reached(); ++steps) {
    if (steps == 1200) throw std::runtime_error(std::string("this never happened: ") + goal);
    step({.pilots = {steer()}});
  }
}

void Trial::startAt(glm::vec2 place, const glm::vec3& point) {
  SavedGame moved = battle().snapshot();
  moved.pilots[0].place = place;
  moved.pilots[0].heading = headingOf(placeOf(point) - place);
  session.battle.restore(moved);
  for (int i = 0; i < 15; ++i) step({.pilots = {{{.look = lookAt(pilot(), point)}}}});
}

Scene Trial::bareScene(VkExtent2D size) const {
  Scene scene = session.scene(size);
  for (Sight& sight : scene.sights) {
    sight.layers &= ~(kTreeLayer | kGrassLayer | kLooseLayer);
    sight.casting_layers &= ~kTreeLayer;
  }
  return scene;
}

Scene Trial::closeUp(const glm::vec3& eye, const glm::vec3& target, uint32_t layers) const {
  Scene scene = battle().scene(kSize);
  scene.outdoors = false;
  scene.glows.clear();
  scene.sights = {{.camera = {eye, target, engine::perspective(2.0F, float{kSize.width} / kSize.height, 0.5F)},
                   .rect = {0, 0, kSize.width, kSize.height},
                   .layers = layers,

                   .casting_layers = layers}};
  return scene;
}

Pane Trial::nearShadows(const Scene& scene) const {
  const MyrRect tile = session.targets.shadowTile(0);
  return {nearSunCamera(scene, scene.sights[0].camera, tile.width), tile};
}

Capture Trial::capture(const Scene& scene, const char* name) {
  session.settle(scene);
  engine::writePicture(gpu_, session.targets.picture, (folder_ / name).concat(".ppm").string().c_str());
  return {gpu_, session.targets};
}

Capture Trial::captureStep(const Controls& controls, const std::function<Scene()>& scene) {
  VkCommandBuffer commands = session.advance(controls, kStepSeconds);
  session.deferred.draw(commands, scene());
  session.frames.submit();
  return {gpu_, session.targets};
}

void Trial::expect(const char* what, double value, double low, double high) {
  const bool within = value >= low && value <= high;
  std::cout << (within ? "  ok     " : "  FAILED ") << what << ": " << value << ", and should be from " << low << " to "
            << high << '\n'
            << std::flush;
  passed_ = passed_ && within;
}

}  // namespace game
