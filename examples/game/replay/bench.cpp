// Plays a fight with no window, as fast as it can, and prints what the frames cost. It also leaves a picture of each
// stage in FOLDER. With `--pictures`, it draws only the last few frames of each, which suits a slow device.
//
//   game_bench FOLDER [WIDTH HEIGHT] [--pictures]
#include <iomanip>
#include <iostream>
#include <map>

#include "game/replay/autopilot.h"
#include "game/session.h"

namespace game {
namespace {

constexpr float kStepSeconds = 1.0F / 60.0F;

struct Stage {
  const char* name;
  int frames;
  Controls opening;  ///< Its first frame has these, and the autopilot has the rest.
};

const auto kStages = std::to_array<Stage>({{"lake", 120},
                                           {"approach", 600},
                                           {"fight", 240},
                                           {"cockpit", 240, {.pilots = {{{.toggle_cockpit = true}}}}},
                                           {"split", 240, {.toggle_split = true}},
                                           {"garage", 60, {.toggle_garage = true, .toggle_split = true}}});

/// Milliseconds, for each frame.
using Series = std::vector<double>;

struct Times {
  Series frame;
  Series myriad_gpu;
  Series myriad_cpu;
  std::map<std::string, Series> parts;  ///< Of `myriad_gpu`.
};

double milliseconds(std::chrono::steady_clock::duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

double quantile(Series series, double share) {
  std::ranges::sort(series);
  return series[static_cast<std::size_t>(share * static_cast<double>(series.size() - 1))];
}

/// Notes the GPU's times for the latest frame that is complete.
void noteGpuTimes(const Session& session, Times& times) {
  const auto scene = get<MyrRendererStats>(myrGetRendererStats, session.renderer.get());
  std::map<std::string, double> parts{
      {"update", scene.update_ms}, {"update / plants", scene.plants_ms}, {"update / rays", scene.rays_ms}};
  double total = scene.update_ms;
  // A view with an older number than the others was not drawn in this frame.
  uint64_t latest = 0;
  for (const NamedView& view : session.deferred.views()) {
    latest = std::max(latest, get<MyrViewStats>(myrGetViewStats, session.renderer.get(), view.id).frame);
  }
  for (const auto& [name, id] : session.deferred.views()) {
    const auto stats = get<MyrViewStats>(myrGetViewStats, session.renderer.get(), id);
    for (const MyrPassTime& pass : std::span(stats.passes, stats.frame == latest ? stats.pass_count : 0)) {
      total += pass.ms;
      parts[name] += pass.ms;
      parts[std::string(name) + " / " + pass.name] += pass.ms;
    }
  }
  times.myriad_gpu.push_back(total);
  for (const auto& [name, ms] : parts) times.parts[name].push_back(ms);
}

Times playStage(Session& session, const Stage& stage, int drawn_frames) {
  Times times;
  for (int frame = 0; frame < stage.frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    time_in_myriad = {};
    Controls controls = stage.opening;
    if (frame > 0) {
      controls = {};
      for (const Pilot& pilot : session.battle.pilots())
        controls.pilots.at(pilot.seat()) = fightRaiders(session.battle, pilot, kStepSeconds);
    }
    VkCommandBuffer commands = session.advance(controls, kStepSeconds);
    const bool drawn = frame >= stage.frames - drawn_frames;
    if (drawn) session.deferred.draw(commands, session.scene(session.targets.picture.size));
    session.frames.submit();
    if (!drawn) continue;
    times.myriad_cpu.push_back(milliseconds(time_in_myriad));
    times.frame.push_back(milliseconds(std::chrono::steady_clock::now() - start));
    noteGpuTimes(session, times);
  }
  return times;
}

void printRow(const std::string& name, const Series& series) {
  std::cout << "  " << std::left << std::setw(38) << name << std::right << std::fixed << std::setprecision(3);
  for (const double share : {0.5, 0.99, 1.0}) std::cout << std::setw(10) << quantile(series, share);
  std::cout << std::setw(10) << std::ranges::max_element(series) - series.begin() << '\n';
}

void print(const char* name, const Times& times) {
  std::cout << std::left << std::setw(40) << name << "    median       p99      most  in frame\n";
  printRow("frame, by the clock", times.frame);
  printRow("Myriad on the main thread", times.myriad_cpu);
  printRow("Myriad on the GPU", times.myriad_gpu);
  for (const auto& [part, series] : times.parts) {
    if (quantile(series, 0.99) >= 0.03) printRow("  " + part, series);
  }
}

void runBench(const std::filesystem::path& data_folder, const std::filesystem::path& folder, VkExtent2D size,
              bool only_pictures) {
  std::filesystem::create_directories(folder);
  engine::Gpu gpu;
  Session session(
      gpu,
      {.data_folder = data_folder, .largest = size, .shadow_size = size.height * 1536 / 1080, .time_passes = true});
  SavedGame third_wave = session.battle.snapshot();
  third_wave.wave = 3;
  session.battle.restore(third_wave);
  session.warmUp(size);

  VkPhysicalDeviceProperties device;
  vkGetPhysicalDeviceProperties(gpu.vulkan().physical_device, &device);
  std::cout << "Milliseconds on " << device.deviceName << ", at " << size.width << 'x' << size.height << '\n';
  Times all;
  for (const Stage& stage : kStages) {
    const Times times = playStage(session, stage, only_pictures ? 8 : stage.frames);
    print(stage.name, times);
    for (const auto series : {&Times::frame, &Times::myriad_cpu, &Times::myriad_gpu}) {
      (all.*series).insert((all.*series).end(), (times.*series).begin(), (times.*series).end());
    }
    engine::writePicture(gpu, session.targets.picture, (folder / stage.name).concat(".ppm").string().c_str());
  }
  print("all", all);
  std::cout << "The slowest frame took " << quantile(all.frame, 1.0) / quantile(all.frame, 0.5) << " times the median\n"
            << "Pipelines compiled in calls after loading: " << session.lateCompiles() << '\n';
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool only_pictures = std::erase(arguments, "--pictures") > 0;
  if (arguments.size() == 1) arguments.insert(arguments.end(), {"1920", "1080"});
  if (arguments.size() != 3) throw std::runtime_error("usage: game_bench FOLDER [WIDTH HEIGHT] [--pictures]");
  const glm::uvec2 size = glm::clamp(glm::ivec2(std::stoi(arguments[1]), std::stoi(arguments[2])), 90, 4096);
  game::runBench(std::filesystem::path(argv[0]).parent_path() / "data", arguments[0], {size.x, size.y}, only_pictures);
} catch (const std::exception& error) {
  std::cerr << "game_bench: " << error.what() << '\n';
  return 1;
}
