#include "cli/bench_runs.h"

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

/// A camera that circles the middle of what it sees, and is where it was given at step 0.
class Orbit {
 public:
  Orbit(Stage& stage, const MyrCamera& camera, double radians_a_second)
      : camera_(camera), radians_a_step_(radians_a_second * kStepSeconds) {
    stage.renderer().settle(camera);
    stage.renderer().draw(camera, Outputs::kColorAndDepth);
    pivot_ = glm::make_vec3(camera.position) +
             (glm::normalize(glm::make_vec3(camera.forward)) * medianDepth(stage.target().read()));
  }

  [[nodiscard]] MyrCamera at(double step) const { return circled(camera_, pivot_, step * radians_a_step_); }

 private:
  MyrCamera camera_;
  double radians_a_step_;
  glm::dvec3 pivot_;
};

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
  const Orbit orbit(stage, camera, radians_a_second);
  Pacer pacer(stage);
  warmUp(stage.renderer(), orbit.at(count / -2.0));
  return collect(count, [&](std::uint32_t frame) { return pacer.draw(orbit.at(frame + 1 - (count / 2.0)), true); });
}

Picture drawInPassing(Stage& stage, const MyrCamera& camera, std::uint32_t count, double radians_a_second) {
  const Orbit orbit(stage, camera, radians_a_second);
  Pacer pacer(stage);
  const int first = -static_cast<int>((count + 1) / 2);
  stage.renderer().settle(orbit.at(first));
  for (int step = first + 1; step < 0; ++step) pacer.draw(orbit.at(step));
  stage.checkHealth(stage.renderer().draw(camera, Outputs::kColorAndDepth));
  return stage.target().read();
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
