#include "game/play/saved_game.h"

#include <fstream>
#include <iomanip>

namespace game {
namespace {

constexpr std::string_view kHeading = "myriad-game-1";

}  // namespace

void SavedGame::write(const std::filesystem::path& path) const {
  std::filesystem::path draft = path;
  draft += ".new";
  std::ofstream file(draft);
  file << kHeading << ' ' << wave << ' ' << score << '\n';
  for (const SavedPilot& pilot : pilots) {
    file << pilot.place.x << ' ' << pilot.place.y << ' ' << pilot.heading;
    for (const uint32_t line : pilot.loadout.lines) file << ' ' << line;
    file << ' ' << std::quoted(pilot.livery, '\'') << '\n';
  }
  for (const auto& [tree, direction] : trees)
    file << "tree " << tree << ' ' << direction.x << ' ' << direction.y << '\n';
  for (const std::vector<bool>& pieces : lost_pieces) {
    file << "building ";
    for (const bool lost : pieces) file << (lost ? 'x' : '.');
    file << '\n';
  }
  file << "end\n";
  file.close();
  if (!file) throw std::runtime_error(path.string() + ": cannot write it");
  std::filesystem::rename(draft, path);
}

SavedGame SavedGame::read(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error(path.string() + ": no game is saved there");
  SavedGame game;
  std::string word;
  file >> word >> game.wave >> game.score;
  bool sound = word == kHeading && game.wave > 0;
  for (SavedPilot& pilot : game.pilots) {
    file >> pilot.place.x >> pilot.place.y >> pilot.heading;
    for (uint32_t& line : pilot.loadout.lines) file >> line;
    file >> std::quoted(pilot.livery, '\'');
    sound = sound && std::ranges::max(pilot.loadout.lines) < kLines.size() && glm::length(pilot.place) < 1000.0F;
  }
  while (file >> word && word == "tree") {
    FallenTree& tree = game.trees.emplace_back();
    file >> tree.tree >> tree.direction.x >> tree.direction.y;
  }
  for (std::string marks; word == "building" && file >> marks >> word;) {
    std::vector<bool>& lost = game.lost_pieces.emplace_back();
    for (const char mark : marks) lost.push_back(mark == 'x');
  }
  if (!sound || !file || word != "end")
    throw std::runtime_error(path.string() + ": it is damaged, or not a saved game");
  return game;
}

}  // namespace game
