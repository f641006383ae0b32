// Turns a quad of a coarse cage into a bevelled armour plate. Rivets, vents and hatches are pressed into the plate
// itself, so a plated cage is still one closed shell, and simplifies as one.
#pragma once

#include <array>
#include <cstdint>

#include "demos/model.h"

namespace app::demos::mechs {

/// In the order of the demo's materials.
enum Material : std::uint8_t { kArmour, kTrim, kFrame, kSteel, kRubber, kVisor };

enum class Finish : std::uint8_t { kAny, kPlain, kStripe, kRivets, kHatch, kVents, kLamp, kPorts };

/// `corners` are points of the mesh, counter-clockwise from the bottom left. `detail` scales the edges along a length.
void addPlate(Mesh& mesh, const std::array<std::uint32_t, 4>& corners, Material material, Finish finish, float detail);

}  // namespace app::demos::mechs
