// The debug modes, as people see them.
#pragma once

#include <myriad/renderer.h>

#include <array>

#include "viewer/widgets.h"

namespace app::viewer {

/// In the order of the enumeration.
constexpr std::array kModeTitles{"Shaded",   "Triangles", "Clusters",   "Materials", "Level",        "Coarsest level",
                                 "Distance", "Overdraw",  "Rasteriser", "Residency", "Texture level"};

/// Says what the colours of a mode mean, in a corner of the picture. The shaded mode has none.
void drawLegend(MyrMode mode, const Area& picture);

}  // namespace app::viewer
