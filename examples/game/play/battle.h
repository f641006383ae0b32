// The rules. Raiders come in waves; the pilots score for each one that they destroy, and for what still stands of the
// hamlet after each wave. If all pilots fall, the game starts again.
#pragma once

#include "game/play/garage.h"
#include "game/play/saved_game.h"

namespace game {

class Battle {
 public:
  Battle(const Content& content, float density, std::filesystem::path save_path);

  void step(const Controls& controls, float seconds);
  /// All but its strokes.
  [[nodiscard]] Scene scene(VkExtent2D size) const;

  [[nodiscard]] SavedGame snapshot() const;
  /// Throws, and changes nothing, if it is not of this world.
  void restore(const SavedGame& saved);

  [[nodiscard]] const World& world() const { return world_; }
  /// Those who are playing.
  [[nodiscard]] std::span<const Pilot> pilots() const { return {pilots_.data(), playing_}; }
  [[nodiscard]] std::span<const Raider> raiders() const { return raiders_; }
  /// Null unless the pilots are there.
  [[nodiscard]] const Garage* garage(uint32_t seat) const { return in_garage_ ? &garages_.at(seat) : nullptr; }
  [[nodiscard]] uint32_t wave() const { return wave_; }
  [[nodiscard]] uint32_t score() const { return score_; }
  /// What is worth saying now, if anything.
  [[nodiscard]] std::string_view notice() const { return notice_seconds_ > 0.0F ? notice_ : std::string_view(); }

 private:
  void startAgain();
  void obey(const Controls& controls);
  void fight(const Controls& controls, float seconds);
  void takeHits();
  void advanceWaves(float seconds);
  void sendWave();
  void announce(std::string notice);
  [[nodiscard]] const Mech* nearestPilot(glm::vec2 place) const;

  const Content* content_;
  std::filesystem::path save_path_;
  World world_;
  Paint raider_paint_;
  Paint ghost_paint_;
  std::array<Pilot, kMostPilots> pilots_;
  std::array<Garage, kMostPilots> garages_;
  std::vector<Raider> raiders_;
  Dice dice_;
  uint32_t playing_ = 1;
  uint32_t raiders_sent_ = 0;
  uint32_t wave_ = 1;
  uint32_t score_ = 0;
  float lull_ = 0.0F;  ///< Seconds until the wave comes, or until the game starts again.
  bool in_garage_ = false;
  std::string notice_;
  float notice_seconds_ = 0.0F;
};

}  // namespace game
