// Defend the hamlet: a small mech game on Myriad. README.md has the controls, and a guide to the code.
//
//   game [SAVED_GAME]
#include <iostream>

#include "game/session.h"
#include "game/window/swapchain.h"

namespace game {
namespace {

/// The window's size, scaled down if that is more than the renderer's images hold.
VkExtent2D pictureSize(VkExtent2D window, VkExtent2D largest) {
  const glm::dvec2 size(window.width, window.height);
  const glm::uvec2 fitted = size * std::min({largest.width / size.x, largest.height / size.y, 1.0});
  return {fitted.x, fitted.y};
}

void play(const std::filesystem::path& data_folder, const std::filesystem::path& save_path) {
  Window window;
  engine::Gpu gpu(Window::extensions());
  std::cerr << "Compiling shaders\n";
  const Settings settings{.data_folder = data_folder, .save_path = save_path, .largest = Window::largestSize()};
  Session session(gpu, settings);
  session.warmUp(pictureSize(window.size(), settings.largest));
  Swapchain swapchain(gpu, window);
  window.show();

  auto last = std::chrono::steady_clock::now();
  for (;;) {
    const auto now = std::chrono::steady_clock::now();
    const float seconds =
        std::clamp(std::chrono::duration<float>(now - std::exchange(last, now)).count(), 0.001F, 0.1F);
    const Controls controls = window.poll(seconds);
    if (!window.isOpen()) break;

    VkCommandBuffer commands = session.advance(controls, seconds);
    const Scene scene = session.scene(pictureSize(window.size(), settings.largest));
    session.deferred.draw(commands, scene);
    swapchain.present(session.frames, commands, session.targets.picture, scene.size);
  }
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) try {
  const std::filesystem::path folder = std::filesystem::path(argv[0]).parent_path();
  game::play(folder / "data", argc > 1 ? argv[1] : folder / "saved_game.txt");
} catch (const std::exception& error) {
  std::cerr << "game: " << error.what() << '\n';
  return 1;
}
