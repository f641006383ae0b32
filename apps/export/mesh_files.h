#pragma once

#include <string>

#include "export/scene_cut.h"

namespace app {

/// The mesh and its file are both held in memory.
constexpr std::uint64_t kMostExportedTriangles = 120'000'000;

/// Binary little-endian, with positions only. Equal positions share a vertex, so a closed surface is closed by index.
/// They are floats, unless those would merge vertices or move them by over a millimetre.
std::string encodePly(const WorldMesh& mesh);

/// One mesh, with a primitive for each of the asset's materials that it uses. Their images go in as PNGs.
std::string encodeGlb(const WorldMesh& mesh, const MyrAsset* asset);

/// The asset's own nodes, materials, cameras, skins and clips, with one cut for each mesh that a node shows.
std::string encodeSceneGlb(const MyrAsset* asset, const std::vector<MyrCutDesc>& cuts);

}  // namespace app
