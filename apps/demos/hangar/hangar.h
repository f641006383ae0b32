// The mechs of `demo:hangar`: one on a dais, ten in the bays, and one that walks the aisle.
#pragma once

#include <vector>

#include "animation/cast.h"
#include "paint/livery.h"

namespace app::demos::hangar {

/// Only the last moves.
constexpr std::uint32_t kMechs = 12;
/// They share the parts of the first of the mechs' product lines.
constexpr std::uint32_t kLinesOnShow = 3;

/// The first `count` of them. `model` is the demo's source or asset, whose parts are taken out of the instances of
/// `contents`.
Cast castSquadron(const MyrContents* model, std::uint32_t count, Contents& contents);

/// One for each, which between them have every finish.
std::vector<Livery> makeLiveries();

}  // namespace app::demos::hangar
