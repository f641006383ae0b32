#pragma once

#include <myriad/asset.h>

#include <algorithm>
#include <set>
#include <vector>

#include "animation/model_lights.h"
#include "commands/variants.h"
#include "common/contents.h"
#include "common/failure.h"
#include "common/json.h"

namespace app {

/// Totals over an asset's meshes. Names point into the asset.
struct Summary {
  explicit Summary(const MyrAsset* asset)
      : contents(myrGetAssetContents(asset)),
        file(get<MyrAssetInfo>(myrGetAssetInfo, asset)),
        image_count(get<MyrContentsInfo>(myrGetContentsInfo, myrGetAssetContents(asset)).image_count),
        variants(variantNames(myrGetAssetContents(asset))),
        lights(lightsOf(myrGetAssetContents(asset))) {
    for (std::uint32_t i = 0; i < contents.mesh_count; ++i) {
      const MyrMeshInfo& mesh = meshes.emplace_back(get<MyrMeshInfo>(myrGetMeshInfo, asset, i));
      source_triangles += mesh.source_triangles;
      stored_triangles += mesh.stored_triangles;
      pages += mesh.pages;
      clusters += mesh.clusters;
      root_clusters += mesh.root_clusters;
      levels = std::max(levels, mesh.levels);
      foliage_meshes += mesh.foliage ? 1 : 0;
      impostors += mesh.has_impostor ? 1 : 0;
      pieces += mesh.piece_count;
    }
    for (const MyrNode& node : contents.instances) scene_triangles += meshes[node.mesh].source_triangles;
  }

  Contents contents;
  MyrAssetInfo file;
  std::uint32_t image_count;
  std::vector<std::string> variants;
  std::vector<ModelLight> lights;
  std::vector<MyrMeshInfo> meshes;
  std::uint64_t source_triangles = 0;
  std::uint64_t scene_triangles = 0;
  std::uint64_t stored_triangles = 0;
  std::uint64_t pages = 0;
  std::uint64_t clusters = 0;
  std::uint64_t root_clusters = 0;
  std::uint32_t levels = 0;
  std::uint32_t foliage_meshes = 0;
  std::uint32_t impostors = 0;
  std::uint64_t pieces = 0;
};

/// Names point into the asset.
struct Rigs {
  explicit Rigs(const MyrContents* contents) {
    const auto info = get<MyrContentsInfo>(myrGetContentsInfo, contents);
    for (; skins < info.skin_count; ++skins) {
      const auto skin = get<MyrSkin>(myrGetSkin, contents, skins);
      joints.insert(skin.joints, skin.joints + skin.joint_count);
    }
    for (std::uint32_t i = 0; i < info.clip_count; ++i) clips.push_back(get<MyrClip>(myrGetClip, contents, i));
  }

  std::uint32_t skins = 0;
  std::set<std::uint32_t> joints;  ///< Nodes: skins may share them.
  std::vector<MyrClip> clips;
};

/// The keys of `info --json`.
Json toJson(const Summary& summary, const Rigs& rigs);

}  // namespace app
