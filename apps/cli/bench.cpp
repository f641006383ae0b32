#include <algorithm>
#include <functional>

#include "cli/stage.h"
#include "common/formatted.h"
#include "common/terminal.h"

namespace app::cli {
namespace {

struct Options {
  ViewOptions view;
  std::uint32_t frames = 0;
  bool json = false;
};

using Frames = std::vector<FrameStats>;

/// Frames drawn before those that count, so that shaders are compiled and the GPU's clock is up.
constexpr std::uint32_t kMostWarmUpFrames = 256;
constexpr double kWarmUpMs = 300.0;

template <typename Measure>
double percentile(const Frames& frames, double share, const Measure& measure) {
  std::vector<double> values(frames.size());
  std::ranges::transform(frames, values.begin(), measure);
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const double value = std::lerp(values[static_cast<std::size_t>(place)],
                                 values[static_cast<std::size_t>(std::ceil(place))], glm::fract(place));
  return std::round(value * 1.0e5) / 1.0e5;
}

double visibilityMs(const FrameStats& frame) { return frame.scene.update_ms + frame.view.visibility_ms; }
double shadingMs(const FrameStats& frame) { return frame.view.shading_ms; }
double totalMs(const FrameStats& frame) { return visibilityMs(frame) + shadingMs(frame); }

/// The totals, then each pass.
std::vector<std::pair<std::string, double>> gpuMedians(const Frames& frames) {
  std::vector<std::pair<std::string, double>> medians{
      {"visibility", percentile(frames, 0.5, visibilityMs)},
      {"shading", percentile(frames, 0.5, shadingMs)},
      {"total", percentile(frames, 0.5, totalMs)},
      {"update", percentile(frames, 0.5, [](const FrameStats& frame) { return frame.scene.update_ms; })}};
  for (std::uint32_t i = 0; i < frames.back().view.pass_count; ++i) {
    medians.emplace_back(frames.back().view.passes[i].name,
                         percentile(frames, 0.5, [&](const FrameStats& frame) { return frame.view.passes[i].ms; }));
  }
  return medians;
}

Frames measure(Stage& stage, std::uint32_t count) {
  Painter& painter = stage.painter();
  painter.settle(stage.camera());
  double warm_ms = 0.0;
  for (std::uint32_t i = 0; i < kMostWarmUpFrames && warm_ms < kWarmUpMs; ++i) {
    warm_ms += timeMs([&] { painter.draw(stage.camera(), Outputs::kColor); });
  }
  Frames frames;
  Progress progress("timing");
  while (frames.size() < count) {
    frames.push_back(painter.draw(stage.camera(), Outputs::kColor));
    progress.show(static_cast<float>(frames.size()) / static_cast<float>(count));
  }
  return frames;
}

void bench(const Options& options) {
  Stage stage(options.view, true);
  const bool on_cpu = stage.target().device().properties().deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  const std::uint32_t usual = on_cpu ? 8 : 128;
  const Frames frames = measure(stage, options.frames != 0 ? options.frames : usual);
  const FrameStats& last = frames.back();
  stage.checkHealth(last);
  const double cpu_ms = percentile(frames, 0.5, std::mem_fn(&FrameStats::cpu_ms));

  if (options.json) {
    Json gpu = Json::object();
    for (const auto& [name, ms] : gpuMedians(frames)) gpu.set(name, ms);
    print(stage.describe(last).set("frames", frames.size()).set("cpu_ms", cpu_ms).set("gpu_ms", gpu).pretty());
    return;
  }
  print(formatted("{}, {}x{}, medians of {} frames\n", stage.deviceName(), options.view.size.x, options.view.size.y,
                  frames.size()));
  print(formatted("drew {} triangles in {} clusters, of {} in {} instances, at {:.3g} pixels of error\n",
                  withCommas(last.view.drawn_triangles), withCommas(last.view.drawn_clusters),
                  withCommas(last.scene.scene_triangles), withCommas(last.scene.instances),
                  last.view.achieved_pixel_error));
  print(formatted("{:<20}{:10.3f} ms\n", "cpu", cpu_ms));
  for (const auto& [name, ms] : gpuMedians(frames)) print(formatted("gpu {:<16}{:10.3f} ms\n", name, ms));
}

}  // namespace

void addBench(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("bench", "Time frames of a settled view, pass by pass");
  Options& options = onRun(command, bench);
  command.add_option("--frames", options.frames, "How many to time [default: 128, or 8 on a CPU]")
      ->type_name("N")
      ->check(numberFrom(1, 1.0e6));
  command.add_flag("--json", options.json, "Print JSON");
  addViewOptions(command, options.view);
}

}  // namespace app::cli
