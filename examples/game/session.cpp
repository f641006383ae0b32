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
