// The library of interchangeable parts.
#pragma once

#include <array>
#include <cstdint>

#include "demos/model.h"

namespace app::demos::mechs {

constexpr std::array kSlotNames{"head", "torso", "arms", "legs", "weapon"};
constexpr std::array kLineNames{"Lancer", "Bulwark", "Wasp", "Mortar", "Paladin", "Mantis"};
constexpr std::uint32_t kSlots = kSlotNames.size();
constexpr std::uint32_t kLines = kLineNames.size();

/// As kLineNames.
enum Line : std::uint8_t { kLancer, kBulwark, kWasp, kMortar, kPaladin, kMantis };

class Workshop;

/// Adds more to a part. `bulk` is that of its line, about 1.
using Fitter = void (*)(Workshop& shop, std::uint32_t slot, Line line, float bulk);

/// The part of one product line for one slot. A weapon is rigid, in its socket's space; the rest are skinned, in the
/// mech's. `detail` scales the edges along a length. `fit` may be null.
Mesh makePart(std::uint32_t slot, std::uint32_t line, float detail, Fitter fit);

}  // namespace app::demos::mechs
