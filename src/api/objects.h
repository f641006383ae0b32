// What the opaque types of the API are, where more than one file needs to know.
#pragma once

#include <myriad/asset.h>

#include <memory>
#include <vector>

#include "core/source.h"
#include "format/asset.h"

struct MyrContents {
  /// `description` must outlive this.
  MyrContents(const myr::SceneDescription& description, std::size_t meshes)
      : scene(&description), mesh_count(meshes), world_from_node(description.worldTransforms()) {}

  const myr::SceneDescription* scene;
  std::size_t mesh_count;
  std::vector<glm::dmat4> world_from_node;
};

struct MyrAsset {
  explicit MyrAsset(std::shared_ptr<const myr::format::Asset> opened)
      : asset(std::move(opened)), contents(asset->scene(), asset->meshes().size()) {}

  std::shared_ptr<const myr::format::Asset> asset;
  MyrContents contents;
};

namespace myr::api {

/// The result points into `mesh`.
MyrTriangleMesh describe(const TriangleMesh& mesh);

/// Checked; one plain material if there are none.
std::vector<Material> copyMaterials(const MyrMaterial* materials, std::uint32_t count);

}  // namespace myr::api
