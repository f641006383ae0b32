#include "game/session.h"

#include <iostream>

#include "game/hud/hud.h"

namespace game {
namespace {

myriad::Renderer createRenderer(const engine::Gpu& gpu, const Settings& settings) {
  const MyrRendererDesc desc{.struct_size = sizeof desc,
                             .time_passes = settings.time_passes,
                             .vulkan = &gpu.vulkan(),
                             .budget_bytes = 200'000'000,
                             .max_instances = 32'768,
                             .errors = {.write = [](void*, const char* message) { std::cerr << message << '\n'; }}};
  return myriad::Renderer(get<MyrRenderer*>(myrCreateRenderer, &desc));
}

}  // namespace

Session::Session(engine::Gpu& gpu, const Settings& settings)
    : renderer(createRenderer(gpu, settings)),
      targets(gpu, settings.largest, settings.shadow_size),
      content(renderer.get(), settings.data_folder, Deferred::kindsOfView(targets)),
      deferred(gpu, renderer.get(), targets, settings.anti_aliased),
      battle(content, settings.density, settings.save_path),
      frames(gpu, renderer.get()) {}

void Session::warmUp(VkExtent2D size) {
  // The cockpits and the turntables come into sight all at once. Until the first step, they stand at the origin.
  Scene props = battle.scene(size);
  props.sights.clear();
  for (uint32_t seat = 0; seat < kMostPilots; ++seat) {
    const uint32_t layers = cockpitLayer(seat) | garageLayer(seat);
    props.sights.push_back({.camera = {{0.0F, 1.0F, -3.0F}, {}, engine::perspective(1.0F, 1.0F, 0.1F)},
                            .rect = {seat * (size.width / 2), 0, size.width / 2, size.height},
                            .layers = layers,
                            .glass_layers = layers,
                            .casting_layers = layers});
  }
  settle(props);

  advance({}, 0.01F);
  frames.submit();
  const Scene first = scene(size);
  settle(first);
  // Frames at full pace fill the history and the far shadows, and bring an idle GPU up to speed.
  for (uint32_t frame = 0; frame < 4 * kArenaStrips; ++frame) {
    frames.wait();
    deferred.draw(frames.begin(), first);
    frames.submit();
  }
}

VkCommandBuffer Session::advance(const Controls& controls, float seconds) {
  frames.wait();
  battle.step(controls, seconds);
  return frames.begin();
}

Scene Session::scene(VkExtent2D size) const {
  Scene result = battle.scene(size);
  drawHud(battle, result);
  return result;
}

void Session::settle(const Scene& still) {
  MyrRendererStats stats{};
  while (!stats.settled) {
    call(myrWaitForStreaming, renderer.get());
    deferred.draw(frames.begin(), still);
    frames.submit();
    frames.finish();
    stats = get<MyrRendererStats>(myrGetRendererStats, renderer.get());
    if (stats.load_failures > 0) throw std::runtime_error("a part of the game's assets cannot be read");
  }
}

uint64_t Session::lateCompiles() const {
  return get<MyrRendererStats>(myrGetRendererStats, renderer.get()).compiled_in_calls - content.compiled_at_start;
}

}  // namespace game
