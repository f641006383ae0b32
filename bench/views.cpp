// How many small views a second one batch draws: shaded, with colour and depth left on the device.
//
// Camera i stands up to 3 metres along +X from the eye, at 3 frac(0.618 i). It is turned by 2.4 i radians and a little
// down, and has 60 degrees of view. Still cameras are the same in each frame. New ones go on with the sequence, so that
// the last frame's depth is no help. The default eye is inside apartment.glb.
#include <getopt.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <sstream>

#include "commands/input.h"
#include "common/cameras.h"
#include "host/device.h"
#include "host/renderer.h"

namespace app {
namespace {

constexpr const char* kUsage =
    "usage: myriad_bench_views MODEL [--size PIXELS] [--views N] [--frames N] [--eye X,Y,Z] [--budget MIB] [--device "
    "NAME]";

struct Options {
  std::string model;
  std::uint32_t size = 128;
  std::uint32_t views = 1024;
  std::uint32_t frames = 32;
  std::uint32_t budget_mib = 0;
  glm::dvec3 eye{7.0, 1.6, -6.0};
  std::string device;
};

/// As many numbers as there are arguments, with commas between them.
template <typename... Numbers>
void parseNumbers(std::string text, Numbers&... numbers) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream stream(text);
  if (!(stream >> ... >> numbers) || !stream.eof()) throw Failure("{}", kUsage);
}

Options parseOptions(std::span<char*> arguments) {
  const auto valued = [](const char* name) { return option{name, required_argument, nullptr, *name}; };
  const std::array known{valued("size"),   valued("views"),  valued("frames"), valued("eye"),
                         valued("budget"), valued("device"), option{}};
  const auto next = [&] {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread so far
    return ::getopt_long(static_cast<int>(arguments.size()), arguments.data(), "", known.data(), nullptr);
  };
  Options options;
  for (int key = next(); key != -1; key = next()) {
    if (key == 's') parseNumbers(optarg, options.size);
    if (key == 'v') parseNumbers(optarg, options.views);
    if (key == 'f') parseNumbers(optarg, options.frames);
    if (key == 'e') parseNumbers(optarg, options.eye.x, options.eye.y, options.eye.z);
    if (key == 'b') parseNumbers(optarg, options.budget_mib);
    if (key == 'd') options.device = optarg;
    if (key == '?') throw Failure("{}", kUsage);
  }
  if (optind + 1 != std::ssize(arguments) || options.size == 0 || options.views == 0 || options.frames == 0)
    throw Failure("{}", kUsage);
  options.model = arguments.back();
  return options;
}

std::vector<MyrCamera> placeCameras(const Options& options, std::uint32_t set) {
  std::vector<MyrCamera> cameras(options.views);
  double number = 1.0 * set * options.views;
  for (MyrCamera& camera : cameras) {
    const glm::dvec3 eye = options.eye + glm::dvec3(3.0 * glm::fract(0.618 * number), 0.0, 0.0);
    const glm::dvec3 forward(std::sin(2.4 * number), -0.1, -std::cos(2.4 * number));
    camera = lookAt(eye, eye + forward, glm::radians(60.0), 0.01);
    ++number;
  }
  return cameras;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

class Batch {
 public:
  /// All three must outlive this.
  Batch(const Device& device, const MyrAsset* asset, const Options& options) : device_(&device), options_(&options) {
    const MyrRendererDesc renderer{.struct_size = sizeof renderer,
                                   .time_passes = true,
                                   .budget_bytes = std::uint64_t{options.budget_mib} << 20U,
                                   .errors = warningLog()};
    const MyrHeadlessDesc headless{.struct_size = sizeof headless, .device = device.owner(), .renderer = &renderer};
    headless_.reset(get<MyrHeadless*>(myrCreateHeadless, &headless));
    const MyrModelDesc model{.struct_size = sizeof model, .asset = asset};
    model_.reset(get<MyrModel*>(myrAddModel, handle(), &model));

    const auto rows = static_cast<std::uint32_t>(std::ceil(std::sqrt(options.views)));
    const MyrViewDesc view{.struct_size = sizeof view,
                           .width = options.size,
                           .height = options.size,
                           .count = options.views,
                           .rows = rows};
    draw_.view = get<MyrViewId>(myrCreateView, handle(), &view);
    const MyrTargetDesc target{sizeof target, MYR_AOV_COLOR | MYR_AOV_DEPTH, view.width, view.height, view.count,
                               view.rows};
    target_.reset(get<MyrTarget*>(myrCreateTarget, device.owner(), &target));
    draw_.color = get<MyrTargetImage>(myrGetTargetImage, target_.get(), MYR_AOV_COLOR).view;
    draw_.depth = get<MyrTargetImage>(myrGetTargetImage, target_.get(), MYR_AOV_DEPTH).view;
  }

  /// Returns a row of the table. Times are medians over the frames, and the error is the worst.
  std::string measure(bool moving) {
    std::uint32_t set = 0;
    draw(placeCameras(*options_, set), true);
    std::vector<double> gpu_ms;
    std::vector<double> wall_ms;
    float error = 0.0F;
    MyrViewStats view{};
    // The first half brings the GPU's clock up, and the pages in that the sequence keeps coming back to.
    for (std::uint32_t frame = 0; frame < 2 * options_->frames; ++frame) {
      const std::vector<MyrCamera> cameras = placeCameras(*options_, moving ? ++set : set);
      const double ms = timeMs([&] { draw(cameras, false); });
      if (frame < options_->frames) continue;
      view = get<MyrViewStats>(myrGetViewStats, handle(), draw_.view);
      wall_ms.push_back(ms);
      gpu_ms.push_back(get<MyrRendererStats>(myrGetRendererStats, handle()).update_ms + view.visibility_ms +
                       view.shading_ms);
      error = std::max(error, view.achieved_pixel_error);
    }
    const auto rate = [&](double ms) { return withCommas(static_cast<std::uint64_t>(1000.0 * options_->views / ms)); };
    return formatted("| {} | {} | {} | {:.3f} | {:.3f} | {} | {:.2f} | {} | {:.1f} |\n",
                     moving ? "New in each frame" : "Still", rate(median(gpu_ms)), rate(median(wall_ms)),
                     view.visibility_ms, view.shading_ms, withCommas(view.drawn_triangles / options_->views), error,
                     view.traversals, 100.0 * coveredShare());
  }

 private:
  [[nodiscard]] MyrRenderer* handle() const { return myrGetHeadlessRenderer(headless_.get()); }

  void draw(const std::vector<MyrCamera>& cameras, bool until_settled) {
    draw_.camera = cameras.data();
    device_->runFrames(headless_.get(), &draw_, until_settled);
  }

  /// Of the last frame's pixels. It shows whether the cameras see the model at all.
  [[nodiscard]] double coveredShare() const {
    std::vector<float> depths(std::size_t{options_->size} * options_->size * options_->views);
    call(myrReadTarget, target_.get(), MYR_AOV_DEPTH, depths.data(), std::span(depths).size_bytes());
    return 1.0 - (static_cast<double>(std::ranges::count(depths, 0.0F)) / static_cast<double>(depths.size()));
  }

  const Device* device_;
  const Options* options_;
  myriad::Target target_;
  myriad::Headless headless_;
  myriad::Model model_;
  MyrDrawDesc draw_{.struct_size = sizeof(MyrDrawDesc)};
};

void run(const Options& options) {
  const Device device({.choice = options.device.c_str()});
  const myriad::Asset asset = openAsset(options.model, {});
  Batch batch(device, asset.get(), options);
  std::cout
      << formatted("{0} views of {1}x{1} in a batch, on {2}\n\n", options.views, options.size,
                   static_cast<const char*>(device.properties().deviceName))
      << "| Cameras | Views a second, by GPU time | By the clock | Visibility, ms | Shading, ms | Triangles a view | "
         "Error, pixels | Traversals | Covered, % |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
  for (const bool moving : {false, true}) std::cout << batch.measure(moving) << std::flush;
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) try {
  app::run(app::parseOptions({argv, static_cast<std::size_t>(argc)}));
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
