#include "cli/bench_runs.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <thread>

#include "common/cameras.h"
#include "common/terminal.h"
#include "host/picture_measures.h"

namespace app::cli {
namespace {

/// Frames drawn before those that count, so that shaders are compiled and the GPU's clock is up.
constexpr std::uint32_t kMostWarmUpFrames = 256;
constexpr double kWarmUpMs = 300.0;
constexpr std::uint32_t kMostFramesAfterCut = 600;

void warmUp(Renderer& renderer, const MyrCamera& camera) {
  renderer.settle(camera);
  double warm_ms = 0.0;
  for (std::uint32_t i = 0; i < kMostWarmUpFrames && warm_ms < kWarmUpMs; ++i) {
    warm_ms += timeMs([&] { renderer.draw(camera, Outputs::kColor); });
  }
}

/// Draws at 60 frames a second. An idle GPU slows its clock several times over, so between frames it is given other
/// work, as it would have in a game. That empties its caches too.
class Pacer {
 public:
  explicit Pacer(Stage& stage) : stage_(&stage), scratch_(stage.target().device(), {4096, 4096}) {}

  /// With `animate`, time passes for the scene too.
  FrameStats draw(const MyrCamera& camera, bool animate = false) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(16'667);
    const FrameStats stats = animate ? stage_->drawNext(camera) : stage_->renderer().draw(camera, Outputs::kColor);
    if (stage_->onCpu()) std::this_thread::sleep_until(end);
    while (std::chrono::steady_clock::now() < end) scratch_.clear(8);
    return stats;
  }

 private:
  Stage* stage_;
  Target scratch_;
};

Frames collect(std::uint32_t count, const std::function<FrameStats(std::uint32_t)>& draw) {
  Frames frames;
  Progress progress("timing");
  for (std::uint32_t i = 0; i < count; ++i) {
    frames.push_back(draw(i));
    progress.show(static_cast<float>(i) / static_cast<float>(count));
  }
  return frames;
}

/// About the vertical through `pivot`.
MyrCamera turnedAbout(MyrCamera camera, const glm::dvec3& pivot, double radians) {
  const glm::dquat turn = glm::angleAxis(radians, glm::dvec3(0.0, 1.0, 0.0));
  const glm::dvec3 position = pivot + (turn * (glm::make_vec3(camera.position) - pivot));
  const glm::dvec3 forward = turn * glm::make_vec3(camera.forward);
  const glm::dvec3 up = turn * glm::make_vec3(camera.up);
  for (int i = 0; i < 3; ++i) {
    camera.position[i] = position[i];
    camera.forward[i] = forward[i];
    camera.up[i] = up[i];
  }
  return camera;
}

void needCameras(const Stage& stage) {
  if (stage.contents().cameras.size() < 2) {
    throw Failure("{}: --path and --cuts need a scene with two cameras or more", stage.input());
  }
}

}  // namespace

Frames runStill(Stage& stage, const MyrCamera& camera, std::uint32_t count, std::uint32_t moving) {
  const std::vector<MyrNode>& nodes = stage.contents().instances;
  if (moving > nodes.size()) throw Failure("{}: it has only {} instances to move", stage.input(), nodes.size());
  std::vector<MyrTransform> transforms(moving);
  warmUp(stage.renderer(), camera);
  return collect(count, [&](std::uint32_t frame) {
    for (std::size_t i = 0; i < transforms.size(); ++i) {
      transforms[i] = nodes[i].world_from_node;
      transforms[i].translation[1] += 1.0e-3 * (frame % 16);
    }
    const double move_ms = moving == 0 ? 0.0 : timeMs([&] { stage.renderer().move(transforms); });
    FrameStats stats = stage.drawNext(camera);
    stats.cpu_ms += move_ms;
    return stats;
  });
}

Frames runOrbit(Stage& stage, const MyrCamera& camera, std::uint32_t count, double radians_a_second) {
  stage.renderer().settle(camera);
  stage.renderer().draw(camera, Outputs::kColorAndDepth);
  const glm::dvec3 pivot = glm::make_vec3(camera.position) +
                           (glm::normalize(glm::make_vec3(camera.forward)) * medianDepth(stage.target().read()));
  const auto cameraAt = [&](std::uint32_t step) {
    return turnedAbout(camera, pivot, (step - (count / 2.0)) * kStepSeconds * radians_a_second);
  };
  Pacer pacer(stage);
  warmUp(stage.renderer(), cameraAt(0));
  return collect(count, [&](std::uint32_t frame) { return pacer.draw(cameraAt(frame + 1), true); });
}

Frames runPath(Stage& stage, std::uint32_t count) {
  needCameras(stage);
  Pacer pacer(stage);
  warmUp(stage.renderer(), flyThrough(stage.contents(), 0.0));
  return collect(count, [&](std::uint32_t frame) {
    return pacer.draw(flyThrough(stage.contents(), (frame + 1.0) / count), true);
  });
}

std::vector<std::uint32_t> runCuts(Stage& stage) {
  needCameras(stage);
  warmUp(stage.renderer(), stage.camera());
  Pacer pacer(stage);
  std::vector<std::uint32_t> counts;
  for (const MyrNode& node : stage.contents().cameras) {
    std::uint32_t frames = 1;
    for (; frames < kMostFramesAfterCut; ++frames) {
      const FrameStats stats = pacer.draw(cameraOf(stage.contents(), node));
      if (stats.view.settled && (stats.scene.texture_levels_short == 0 || stats.scene.settled)) break;
    }
    counts.push_back(frames);
  }
  return counts;
}

}  // namespace app::cli
