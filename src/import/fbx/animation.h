// Skins, blend shapes and clips, from what Assimp makes of an FBX file.
#pragma once

#include <assimp/scene.h>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "import/job.h"

namespace myr::import::fbx {

/// Assimp names the nodes that bones and channels belong to.
using NodesByName = std::map<std::string, std::uint32_t, std::less<>>;

struct Rig {
  MeshDeformation deformation;  ///< The rows of all parts in turn.
  /// Without joints if no part has a bone. A joint of kNone stands for the node that shows the mesh, and carries the
  /// vertices that no bone does.
  Skin skin;
};

Rig convertRig(ImportJob& job, std::span<const aiMesh* const> parts, const NodesByName& nodes);

/// The job's nodes and meshes must be there already.
std::vector<Clip> convertClips(ImportJob& job, const aiScene& scene, const NodesByName& nodes);

}  // namespace myr::import::fbx
