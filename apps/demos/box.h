#pragma once

#include <myriad/page_source.h>

#include "common/contents.h"

namespace app::demos {

/// Each level halves the distance to the surface, and the size of what is seen.
constexpr std::uint32_t kBoxZoomLevels = 30;

/// A box from -1 to 1 whose surface is rough at every scale, down to what a position can hold.
MyrPageSource boxSource();

/// One instance of that, and the cameras "level-0" to "level-30", which close in on one point.
Contents boxContents();

}  // namespace app::demos
