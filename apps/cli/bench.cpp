#include <sys/resource.h>

#include <algorithm>
#include <functional>

#include "cli/bench_runs.h"
#include "common/formatted.h"
#include "common/terminal.h"
#include "host/dolly.h"

namespace app::cli {
namespace {

struct Options {
  ViewOptions view;
  std::uint32_t frames = 0;
  std::uint32_t moving = 0;
  bool path = false;
  bool cuts = false;
  bool dolly = false;
  bool json = false;
};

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
double shadowsMs(const FrameStats& frame) { return frame.view.shadows_ms; }
double totalMs(const FrameStats& frame) { return visibilityMs(frame) + shadowsMs(frame) + shadingMs(frame); }

/// The totals, then each pass.
std::vector<std::pair<std::string, double>> gpuMedians(const Frames& frames) {
  std::vector<std::pair<std::string, double>> medians{
      {"visibility", percentile(frames, 0.5, visibilityMs)},
      {"shadows", percentile(frames, 0.5, shadowsMs)},
      {"shading", percentile(frames, 0.5, shadingMs)},
      {"total", percentile(frames, 0.5, totalMs)},
      {"update", percentile(frames, 0.5, [](const FrameStats& frame) { return frame.scene.update_ms; })},
      {"plants", percentile(frames, 0.5, [](const FrameStats& frame) { return frame.scene.plants_ms; })}};
  for (std::uint32_t i = 0; i < frames.back().view.pass_count; ++i) {
    medians.emplace_back(frames.back().view.passes[i].name,
                         percentile(frames, 0.5, [&](const FrameStats& frame) { return frame.view.passes[i].ms; }));
  }
  return medians;
}

/// How a moving camera fared.
std::vector<std::pair<std::string, double>> describePath(const Frames& frames, float pixel_error) {
  const auto error = [](const FrameStats& frame) { return double{frame.view.achieved_pixel_error}; };
  const auto coarser =
      std::ranges::count_if(frames, [&](const FrameStats& frame) { return error(frame) > pixel_error; });
  return {{"total_ms_p99", percentile(frames, 0.99, totalMs)},  {"total_ms_max", percentile(frames, 1.0, totalMs)},
          {"frames_coarser", static_cast<double>(coarser)},     {"pixel_error_median", percentile(frames, 0.5, error)},
          {"pixel_error_p99", percentile(frames, 0.99, error)}, {"pixel_error_max", percentile(frames, 1.0, error)}};
}

Json toJson(const std::vector<std::pair<std::string, double>>& figures) {
  Json object = Json::object();
  for (const auto& [name, value] : figures) object.set(name, value);
  return object;
}

std::uint64_t peakSystemBytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

void benchPopping(const Options& options) {
  constexpr double kLeastPixels = 100.0;
  ViewOptions ordinary = options.view;
  ordinary.reference = true;
  Stage truth(ordinary, true);
  Stage stage(options.view, true);
  const std::vector<MyrCamera> cameras = planDolly(truth.contents(), truth.camera(), options.view.size, kLeastPixels);
  const std::vector<double> usual = measureSteps(truth.painter(), truth.target(), cameras);
  std::vector<double> ratios = measureSteps(stage.painter(), stage.target(), cameras);
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = ratios[i] == usual[i] ? 1.0 : ratios[i] / std::max(usual[i], 1.0e-9);
  std::ranges::sort(ratios);
  const double median = ratios[ratios.size() / 2];
  if (options.json) {
    print(Json::object()
              .set("device", stage.deviceName())
              .set("steps", ratios.size())
              .set("ratio_median", median)
              .set("ratio_max", ratios.back())
              .pretty());
    return;
  }
  print(formatted(
      "{}: over {} steps, a frame changes {:.3g} times as much as ordinary meshes do, and {:.3g} times at worst\n",
      stage.deviceName(), ratios.size(), median, ratios.back()));
}

void bench(const Options& options) {
  if (options.dolly) {
    benchPopping(options);
    return;
  }
  Stage stage(options.view, true);
  const std::uint32_t usual = (stage.onCpu() ? 8 : 128) * (options.path ? 10 : 1);
  const std::uint32_t count = options.frames != 0 ? options.frames : usual;
  const std::vector<std::uint32_t> cuts = options.cuts ? runCuts(stage) : std::vector<std::uint32_t>{};
  const Frames frames = options.path ? runPath(stage, count) : runStill(stage, count, options.moving);
  const FrameStats& last = frames.back();
  stage.checkHealth(last);
  const double cpu_ms = percentile(frames, 0.5, std::mem_fn(&FrameStats::cpu_ms));

  if (options.json) {
    Json result = stage.describe(last)
                      .set("frames", frames.size())
                      .set("cpu_ms", cpu_ms)
                      .set("gpu_ms", toJson(gpuMedians(frames)))
                      .set("peak_system_bytes", peakSystemBytes());
    if (options.path) result.set("path", toJson(describePath(frames, options.view.pixel_error)));
    if (options.cuts) result.set("frames_to_settle", Json::array(cuts));
    print(result.pretty());
    return;
  }
  print(formatted("{}, {}x{}, medians of {} frames\n", stage.deviceName(), options.view.size.x, options.view.size.y,
                  frames.size()));
  print(formatted("the last drew {} triangles in {} clusters, of {} in {} instances, at {:.3g} pixels of error\n",
                  withCommas(last.view.drawn_triangles), withCommas(last.view.drawn_clusters),
                  withCommas(last.scene.scene_triangles), withCommas(last.scene.instances),
                  last.view.achieved_pixel_error));
  print(formatted("{:<20}{:10.3f} ms\n", "cpu", cpu_ms));
  for (const auto& [name, ms] : gpuMedians(frames)) print(formatted("gpu {:<16}{:10.3f} ms\n", name, ms));
  if (options.path) {
    for (const auto& [name, value] : describePath(frames, options.view.pixel_error)) {
      print(formatted("{:<20}{:10.3f}\n", name, value));
    }
  }
  if (options.cuts) print(formatted("frames to settle after each cut: {}\n", Json::array(cuts).compact()));
}

}  // namespace

void addBench(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("bench", "Time frames of a settled view, pass by pass");
  Options& options = onRun(command, bench);
  command
      .add_option("--frames", options.frames,
                  "How many to time [default: 128, or 8 on a CPU; ten times that on a path]")
      ->type_name("N")
      ->check(numberFrom(1, 1.0e6));
  CLI::Option* path =
      command.add_flag("--path", options.path, "Fly through the scene's cameras, at 60 frames a second");
  command.add_flag("--cuts", options.cuts, "First cut to each camera, and count the frames until it settles");
  command.add_option("--move", options.moving, "Move this many instances in each frame")
      ->type_name("N")
      ->excludes(path);
  command
      .add_flag("--dolly", options.dolly, "Measure popping instead: back away, and compare each step with --reference")
      ->excludes(path);
  command.add_flag("--json", options.json, "Print JSON");
  addViewOptions(command, options.view);
}

}  // namespace app::cli
