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

/// The part of one product line for one slot. A weapon is rigid, in its socket's space; the rest are skinned, in the
/// mech's. `detail` scales the edges along a length.
Mesh makePart(std::uint32_t slot, std::uint32_t line, float detail);

}  // namespace app::demos::mechs
