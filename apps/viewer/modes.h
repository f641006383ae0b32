// The debug modes and the channels of materials, as people see them.
#pragma once

#include <myriad/renderer.h>

#include <array>

#include "viewer/widgets.h"

namespace app::viewer {

/// In the order of the enumeration.
constexpr std::array kModeTitles{"Shaded",         "Triangles",   "Clusters",   "Materials",  "Level",
                                 "Coarsest level", "Distance",    "Overdraw",   "Rasteriser", "Residency",
                                 "Texture level",  "Base colour", "Normal",     "Roughness",  "Metallic",
                                 "Occlusion",      "Emissive",    "Clear coat", "Sheen",      "Transmission"};
static_assert(kModeTitles.size() == MYR_MODE_TRANSMISSION + 1);

/// Says what the colours of a mode mean, in a corner of the picture. The shaded mode has none.
void drawLegend(MyrMode mode, const Area& picture);

}  // namespace app::viewer
