// A saved game, as a text file. It resumes at the start of its wave, with all the damage that was done.
#pragma once

#include <filesystem>
#include <string>

#include "game/common/layers.h"
#include "game/play/parts.h"
#include "game/play/woods.h"

namespace game {

struct SavedPilot {
  glm::vec2 place{};
  float heading = 0.0F;
  Loadout loadout;
  std::string livery;  ///< As myrWriteLivery gives it.
};

struct SavedGame {
  /// Both throw, and name the file. It is replaced whole or not at all.
  static SavedGame read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;

  uint32_t wave = 1;
  uint32_t score = 0;
  std::array<SavedPilot, kMostPilots> pilots;
  std::vector<FallenTree> trees;
  std::vector<std::vector<bool>> lost_pieces;  ///< For each building.
};

}  // namespace game
