// myriad_bench_lights FLOOR.myr WIDTH HEIGHT FRAMES DEVICE
//
// Times the shading of a floor that fills the view, under an even spread of spots. Their cones are sized so that a
// given number reach each pixel, however many there are. It writes the floor to its first argument, and prints JSON.
#include <myriad/lights.h>

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>

#include "commands/input.h"
#include "common/cameras.h"
#include "common/json.h"
#include "demos/model.h"
#include "host/virtual_renderer.h"

namespace app {
namespace {

/// Of the camera, which has a right angle of view.
constexpr double kAltitude = 20.0;

struct Trial {
  std::uint32_t lights;
  double overlap;  ///< The area of all their pools, over that of the floor in view.
};

constexpr auto kTrials =
    std::to_array<Trial>({{0, 0}, {1, 1}, {100, 1}, {1000, 1}, {100, 10}, {1000, 10}, {1000, 100}});

/// Point `i` of an even spread over a rectangle about the origin: the lattice of the golden ratio.
glm::dvec2 spreadAt(std::uint32_t i, std::uint32_t count, glm::dvec2 half_size) {
  return ((2.0 * glm::dvec2((i + 0.5) / count, glm::fract(0.5 + (i * glm::golden_ratio<double>())))) - 1.0) * half_size;
}

/// The mean number of pools that a point of the floor is in.
double meanReach(std::uint32_t lights, double radius, glm::dvec2 half_size) {
  constexpr std::uint32_t kSamples = 4181;
  double reached = 0.0;
  for (std::uint32_t i = 0; i < kSamples; ++i) {
    for (std::uint32_t light = 0; light < lights; ++light)
      reached +=
          glm::distance(spreadAt(i, kSamples, half_size), spreadAt(light, lights, half_size)) < radius ? 1.0 : 0.0;
  }
  return reached / kSamples;
}

/// Each hangs as high as its pool's radius, and points down.
std::vector<MyrLightId> addSpots(MyrRenderer* renderer, std::uint32_t count, double radius, glm::dvec2 half_size) {
  const MyrLight spot{.struct_size = sizeof spot,
                      .kind = MYR_LIGHT_SPOT,
                      .color = {1.0F, 1.0F, 1.0F},
                      .intensity = static_cast<float>(radius * radius),
                      .range = static_cast<float>(1.5 * radius),
                      .outer_cone_angle = glm::quarter_pi<float>()};
  std::vector<MyrLightId> ids(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    glm::dmat4 place(1.0);
    place[3] = {spreadAt(i, count, half_size), radius, 1.0};
    const MyrTransform transform = toTransform(place);
    ids[i] = get<MyrLightId>(myrAddLight, renderer, &spot, &transform);
  }
  return ids;
}

/// The floor is the plane z = 0.
myriad::Asset buildFloor(const std::string& path, glm::dvec2 half_size) {
  demos::Model model;
  demos::Mesh floor;
  floor.addGrid({1, 1}, model.addMaterial(glm::vec3(0.5F), 0.5F, 0.0F), [&](std::uint32_t column, std::uint32_t row) {
    return demos::Point{glm::vec3((glm::dvec2(column, row) - 0.5) * 2.2 * half_size, 0.0)};
  });
  model.place(model.addMesh(std::move(floor)), glm::dmat4(1.0));
  buildAsset(model.toSource().get(), "the floor", path, {});
  return openAsset(path, {});
}

/// The median of the GPU's time for a frame. It first draws for a while, to bring its clock up.
double timeFrames(VirtualRenderer& renderer, bool shadows, std::uint32_t count) {
  const MyrCamera camera = lookAt({0.0, 0.0, kAltitude}, glm::dvec3(0.0), glm::half_pi<double>(), 0.1);
  auto lighting = get<MyrLighting>(myrGetDefaultLighting);
  std::ranges::fill(lighting.sun_color, 0.0F);
  renderer.setLook({.shadows = shadows, .lighting = lighting});
  renderer.settle(camera);
  const auto warm = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  while (std::chrono::steady_clock::now() < warm) renderer.draw(camera, Outputs::kColor);
  std::vector<double> times;
  for (std::uint32_t i = 0; i < count; ++i) {
    const FrameStats stats = renderer.draw(camera, Outputs::kColor);
    times.push_back(stats.scene.update_ms + stats.view.visibility_ms + stats.view.shadows_ms + stats.view.shading_ms);
  }
  std::ranges::sort(times);
  return times[count / 2];
}

void run(const std::string& path, glm::uvec2 size, std::uint32_t frames, const char* choice) {
  const glm::dvec2 half_size = kAltitude * glm::dvec2(size) / static_cast<double>(size.y);
  const myriad::Asset floor = buildFloor(path, half_size);
  const Device device({.choice = choice});
  const Target target(device, size);
  VirtualRenderer renderer(target, {.time_passes = true, .errors = warningLog()});
  renderer.addScene(floor.get());

  Json rows = Json::array();
  for (const auto [count, overlap] : kTrials) {
    const double radius =
        std::sqrt(4.0 * half_size.x * half_size.y * overlap / (glm::pi<double>() * std::max(count, 1U)));
    const std::vector<MyrLightId> spots = addSpots(renderer.handle(), count, radius, half_size);
    rows.push_back(
        {{"width", size.x}, {"height", size.y}, {"lights", count}, {"reach", meanReach(count, radius, half_size)}});
    rows.back()["ms"] = timeFrames(renderer, false, frames);
    rows.back()["shadowed_ms"] = timeFrames(renderer, true, frames);
    for (const MyrLightId id : spots) call(myrRemoveLight, renderer.handle(), id);
  }
  std::cout << prettyJson(rows);
}

std::uint32_t positive(const char* text) {
  const int number = std::stoi(text);
  if (number < 1) throw Failure("{} is not a positive number", text);
  return static_cast<std::uint32_t>(number);
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) try {
  if (argc != 6) throw app::Failure("usage: myriad_bench_lights FLOOR.myr WIDTH HEIGHT FRAMES DEVICE");
  app::run(argv[1], {app::positive(argv[2]), app::positive(argv[3])}, app::positive(argv[4]), argv[5]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
