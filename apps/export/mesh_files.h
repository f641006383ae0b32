#pragma once

#include <string>

#include "export/scene_cut.h"

namespace app {

/// The mesh and its file are both held in memory.
constexpr std::uint64_t kMostExportedTriangles = 120'000'000;

/// Binary little-endian, with positions only. Equal positions share a vertex, so a closed surface is closed by index.
std::string encodePly(const WorldMesh& mesh);

/// One mesh, with a primitive for each of the asset's materials that it uses. Their images go in as PNGs.
std::string encodeGlb(const WorldMesh& mesh, const MyrAsset* asset);

}  // namespace app
