// What the opaque types of the API are, where more than one file needs to know.
#pragma once

#include <myriad/asset.h>

#include <memory>
#include <span>
#include <vector>

#include "core/source.h"
#include "format/asset.h"

struct MyrContents {
  /// The source or the asset must outlive this.
  explicit MyrContents(const myr::Source& source);
  explicit MyrContents(const myr::format::Asset& asset);

  const myr::SceneDescription* scene;
  std::size_t mesh_count;
  std::vector<glm::dmat4> world_from_node;
  std::vector<MyrImage> images;
};

struct MyrSource {
  explicit MyrSource(myr::Source made) : source(std::move(made)), contents(source) {}

  myr::Source source;
  MyrContents contents;
};

struct MyrAsset {
  explicit MyrAsset(std::shared_ptr<const myr::format::Asset> opened) : asset(std::move(opened)), contents(*asset) {}

  std::shared_ptr<const myr::format::Asset> asset;
  MyrContents contents;
};

namespace myr::api {

/// The result points into `mesh`.
MyrTriangleMesh describe(const TriangleMesh& mesh);

/// Checked.
Image copyImage(const MyrImage& from);

/// Checked, with maps of `images` only; one plain material if there are none.
std::vector<Material> copyMaterials(const MyrMaterial* materials, std::uint32_t count,
                                    std::span<const ImageKind> images = {});

}  // namespace myr::api
