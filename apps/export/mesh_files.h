#pragma once

#include <span>
#include <string>

#include "export/scene_cut.h"

namespace app {

/// The mesh and its file are both held in memory.
constexpr std::uint64_t kMostExportedTriangles = 120'000'000;

/// Binary little-endian, with positions only. Equal positions share a vertex, so a closed surface is closed by index.
std::string encodePly(const WorldMesh& mesh);

/// One mesh, with a primitive for each material in use.
std::string encodeGlb(const WorldMesh& mesh, std::span<const MyrMaterial> materials);

}  // namespace app
