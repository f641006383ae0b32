// The parts that a mech is put together from, and what they do in a fight.
#pragma once

#include <array>
#include <cstdint>

namespace game {

constexpr std::array kSlots{"head", "torso", "arms", "legs", "weapon"};

struct Gun {
  float reload;  ///< Seconds.
  float damage;
  float speed;  ///< Metres a second.
  float blast;  ///< The radius of its explosions, in metres.
};

/// Each has a part for every slot.
struct ProductLine {
  const char* name;
  float bulk;  ///< More takes more hits, and walks more slowly.
  Gun gun;
};

constexpr auto kLines = std::to_array<ProductLine>({{"Lancer", 1.0F, {0.28F, 14.0F, 220.0F, 1.5F}},
                                                    {"Bulwark", 1.4F, {0.09F, 5.0F, 170.0F, 0.6F}},
                                                    {"Wasp", 0.7F, {0.9F, 46.0F, 400.0F, 1.2F}},
                                                    {"Mortar", 1.25F, {0.8F, 55.0F, 90.0F, 4.0F}},
                                                    {"Paladin", 1.15F, {0.5F, 28.0F, 150.0F, 2.6F}},
                                                    {"Mantis", 0.8F, {0.17F, 8.0F, 280.0F, 0.9F}}});

struct Loadout {
  [[nodiscard]] const Gun& gun() const { return kLines.at(lines.back()).gun; }
  [[nodiscard]] float bulk() const {
    return (kLines.at(lines[0]).bulk + kLines.at(lines[1]).bulk + kLines.at(lines[2]).bulk + kLines.at(lines[3]).bulk) /
           4.0F;
  }
  /// Metres a second.
  [[nodiscard]] float speed() const { return 11.0F / bulk(); }

  std::array<uint32_t, kSlots.size()> lines{};  ///< For each slot.
};

}  // namespace game
