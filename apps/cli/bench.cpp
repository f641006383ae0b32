#include <sys/resource.h>

#include "cli/bench_quality.h"
#include "common/formatted.h"
#include "common/terminal.h"

namespace app::cli {
namespace {

struct BenchOptions {
  ViewOptions view;
  std::vector<std::string> cameras;
  std::uint32_t frames = 0;
  std::uint32_t moving = 0;
  std::optional<double> orbit_degrees;
  bool compare = false;
  std::optional<float> compare_error;  ///< None for ordinary meshes.
  bool counts = false;
  bool path = false;
  bool cuts = false;
  bool dolly = false;
  bool json = false;
};

/// What is found of one camera, in both the forms that it may be printed in.
struct Findings {
  void add(const char* key, double value) {
    json[key] = toJson(value);
    text += formatted("{:<32}{:14.3f}\n", key, value);
  }
  void add(const char* key, const Figures& figures) {
    json[key] = toJson(figures);
    for (const auto& [part, value] : figures) text += formatted("{:<11}{:<21}{:14.3f}\n", key, part, value);
  }

  std::string name;  ///< Empty without --cameras.
  MyrCamera camera{};
  Picture picture;  ///< For --compare.
  Figures counts;
  Json json = Json::object();
  std::string text;
};

std::uint64_t peakSystemBytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

std::vector<Findings> chooseCameras(const BenchOptions& options, const Stage& stage) {
  if (options.cameras.empty()) return {{.camera = stage.camera()}};
  std::vector<Findings> all;
  ViewOptions view = options.view;
  for (const std::string& name : options.cameras) {
    view.camera = name;
    all.push_back({.name = name, .camera = chooseCamera(view, stage.contents())});
  }
  return all;
}

std::uint32_t countFrames(const BenchOptions& options, const Stage& stage) {
  const std::uint32_t usual = (stage.onCpu() ? 8 : 128) * (options.path ? 10 : 1);
  return options.frames != 0 ? options.frames : usual;
}

Picture drawToCompare(const BenchOptions& options, Stage& stage, const MyrCamera& camera) {
  if (!options.orbit_degrees) return drawSettled(stage, camera);
  return drawInPassing(stage, camera, countFrames(options, stage), glm::radians(*options.orbit_degrees));
}

Frames runFrames(const BenchOptions& options, Stage& stage, const MyrCamera& camera) {
  const std::uint32_t count = countFrames(options, stage);
  if (options.path) return runPath(stage, count);
  if (options.orbit_degrees) return runOrbit(stage, camera, count, glm::radians(*options.orbit_degrees));
  return runStill(stage, camera, count, options.moving);
}

void timeFrames(const BenchOptions& options, Stage& stage, Findings& findings) {
  const std::vector<std::uint32_t> cuts = options.cuts ? runCuts(stage) : std::vector<std::uint32_t>{};
  const Frames frames = runFrames(options, stage, findings.camera);
  const FrameStats& last = frames.back();
  stage.checkHealth(last);

  findings.json = stage.describe(last);
  findings.json["frames"] = frames.size();
  findings.json["peak_system_bytes"] = peakSystemBytes();
  if (!findings.name.empty()) findings.json["camera"] = findings.name;
  findings.text = formatted("{}, {}x{}{}, medians of {} frames\n", stage.deviceName(), options.view.size.x,
                            options.view.size.y, findings.name.empty() ? "" : ", " + findings.name, frames.size());
  findings.text += formatted(
      "the last drew {} triangles in {} clusters, of {} in {} instances, at {:.3g} pixels of error\n",
      withCommas(last.view.drawn_triangles), withCommas(last.view.drawn_clusters),
      withCommas(last.scene.scene_triangles), withCommas(last.scene.instances), last.view.achieved_pixel_error);
  findings.add("cpu_ms", medianCpuMs(frames));
  findings.add("gpu_ms", describeGpuTimes(frames));
  if (options.path || options.orbit_degrees) findings.add("path", describePath(frames, options.view.pixel_error));
  if (options.counts) findings.add("counts", findings.counts);
  if (options.cuts) {
    findings.json["frames_to_settle"] = cuts;
    findings.text += formatted("frames to settle after each cut: {}\n", compactJson(cuts));
  }
}

std::vector<Findings> measureCameras(const BenchOptions& options) {
  ViewOptions view = options.view;
  if (options.counts) view.mesh_shaders = MYR_MESH_SHADERS_OFF;  // Vulkan counts vertices only without
  std::unique_ptr<Stage> made;
  const double setup_ms = timeMs([&] { made = std::make_unique<Stage>(view, true); });
  Stage& stage = *made;
  std::vector<Findings> all = chooseCameras(options, stage);
  const double settle_ms = timeMs([&] {
    stage.renderer().settle(all.front().camera);
    stage.renderer().draw(all.front().camera, Outputs::kColor);
  });

  // Timing moves the scene on, and the truth will be drawn as it stands at first.
  for (Findings& findings : all) {
    if (options.compare) findings.picture = drawToCompare(options, stage, findings.camera);
    if (options.counts) findings.counts = describeCounts(stage, options.view, findings.camera);
  }
  for (Findings& findings : all) {
    timeFrames(options, stage, findings);
    findings.add("setup_ms", setup_ms);
    findings.add("settle_ms", settle_ms);
  }
  return all;
}

void compareWithTruth(const BenchOptions& options, std::vector<Findings>& all) {
  const ViewOptions view = truthOptions(options.view, options.compare_error);
  Stage truth(view, true);
  for (Findings& findings : all)
    findings.add("difference", describeDifference(findings.picture, truth, findings.camera));
}

void benchPopping(const BenchOptions& options) {
  const auto [device, ratios] = measurePopping(options.view);
  const double median = ratios[ratios.size() / 2];
  if (options.json) {
    print(prettyJson(
        {{"device", device}, {"steps", ratios.size()}, {"ratio_median", median}, {"ratio_max", ratios.back()}}));
    return;
  }
  print(formatted(
      "{}: over {} steps, a frame changes {:.3g} times as much as ordinary meshes do, and {:.3g} times at worst\n",
      device, ratios.size(), median, ratios.back()));
}

void bench(const BenchOptions& options) {
  if (options.dolly) {
    benchPopping(options);
    return;
  }
  if (options.compare && !options.compare_error) checkHasSource(options.view.input);
  std::vector<Findings> all = measureCameras(options);
  if (options.compare) compareWithTruth(options, all);

  Json objects = Json::array();
  std::string text;
  for (const Findings& findings : all) {
    objects.push_back(findings.json);
    text += (text.empty() ? "" : "\n") + findings.text;
  }
  print(options.json ? prettyJson(options.cameras.empty() ? all.front().json : objects) : text);
}

void addMotionOptions(CLI::App& command, BenchOptions& options) {
  command.add_flag("--path", options.path, "Fly through the scene's cameras, at 60 frames a second");
  command.add_option("--orbit", options.orbit_degrees, "Circle what is in view by this much a second, at 60 frames")
      ->type_name("DEGREES")
      ->check(numberFrom(-360, 360))
      ->excludes("--path");
  command.add_flag("--cuts", options.cuts, "First cut to each camera, and count the frames until it settles");
  command.add_option("--move", options.moving, "Move this many instances in each frame")
      ->type_name("N")
      ->excludes("--path", "--orbit");
}

void addQualityOptions(CLI::App& command, BenchOptions& options) {
  const auto setTruth = [&options](const std::string& text) {
    options.compare = true;
    if (text == "reference") return;
    if (!numberFrom(0, 1.0e9)(text).empty()) {
      throw UsageError("--compare: \"{}\" is neither a pixel error nor `reference`", text);
    }
    options.compare_error = static_cast<float>(std::strtod(text.c_str(), nullptr));
  };
  command
      .add_option_function<std::string>("--compare", setTruth,
                                        "Also compare the picture with that at this pixel error, or with --reference")
      ->type_name("P|reference")
      ->excludes("--path");
  command.add_flag("--counts", options.counts, "Also count what the hardware rasteriser does, and what is visible")
      ->excludes("--path");
  command
      .add_flag("--dolly", options.dolly, "Measure popping instead: back away, and compare each step with --reference")
      ->excludes("--path", "--orbit", "--move", "--cuts", "--frames", "--compare", "--counts");
}

}  // namespace

void addBench(CLI::App& parser) {
  CLI::App& command = *parser.add_subcommand("bench", "Time frames of a settled view, pass by pass");
  BenchOptions& options = onRun(command, bench);
  command
      .add_option("--frames", options.frames,
                  "How many to time [default: 128, or 8 on a CPU; ten times that on a path]")
      ->type_name("N")
      ->check(numberFrom(1, 1.0e6));
  CLI::Option* cameras = command.add_option("--cameras", options.cameras, "Measure each of these in turn")
                             ->type_name("NAME,NAME")
                             ->delimiter(',')
                             ->allow_extra_args(false);
  addMotionOptions(command, options);
  addQualityOptions(command, options);
  command.add_flag("--json", options.json, "Print JSON");
  addViewOptions(command, options.view);
  cameras->excludes("--camera", "--eye", "--target", "--path", "--cuts", "--dolly");
}

}  // namespace app::cli
