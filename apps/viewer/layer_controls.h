// The controls of one zone, and of one decal. `span` is the wearer's, and sets the range of lengths.
#pragma once

#include <string>

#include "paint/livery.h"

namespace app::viewer {

/// Its shape, or its file's name.
std::string nameOf(const Art& art);

/// A zone that shows at once, in a colour that differs from those just before it.
Zone newZone(std::size_t index, float span);

/// Returns true if an image is wanted for its pattern.
bool editZone(Zone& zone, const Contents& contents, bool has_mask, float span);
void editDecal(Decal& decal, float span);

}  // namespace app::viewer
