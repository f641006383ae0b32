// Plays the game with no window, and checks what Myriad does for it. It leaves its pictures in FOLDER.
//
//   game_check FOLDER
#include <iostream>

#include "game/replay/checks.h"

int main(int argc, char** argv) try {
  using namespace game;
  if (argc != 2) throw std::runtime_error("usage: game_check FOLDER");
  // They play one game, in this order.
  constexpr auto kChecks =
      std::to_array<std::pair<const char*, void (*)(Trial&)>>({{"The lake", checkLake},
                                                               {"Split screen", checkSplitScreen},
                                                               {"Resizing", checkResizing},
                                                               {"Glass", checkGlass},
                                                               {"The flag", checkFlag},
                                                               {"The garage", checkGarage},
                                                               {"Damage and saving", checkDamageAndSaving},
                                                               {"The cloak", checkCloak},
                                                               {"A hit", checkFlash},
                                                               {"A whole wave", checkWave}});
  const std::filesystem::path program = argv[0];
  Trial trial(program.parent_path() / "data", argv[1]);
  for (const auto& [name, check] : kChecks) {
    std::cout << name << '\n';
    check(trial);
  }
  return trial.passed() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "game_check: " << error.what() << '\n';
  return 1;
}
