// What the opaque types of the API are, where more than one file needs to know.
#pragma once

#include <myriad/asset.h>

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/source.h"
#include "format/asset.h"

struct MyrContents {
  /// The source or the asset must outlive this.
  explicit MyrContents(const myr::Source& source);
  explicit MyrContents(const myr::format::Asset& asset);
  MyrContents(MyrContents&&) = delete;
  virtual ~MyrContents() = default;

  const myr::SceneDescription* scene;
  std::size_t mesh_count;
  std::vector<glm::dmat4> world_from_node;
  std::vector<MyrImage> images;  ///< Without their texels.

  /// Null for an asset. Any thread may call it. It is virtual so that the library that will free the texels also
  /// allocates them: a shared runtime and builder may not have the same operator new.
  [[nodiscard]] virtual const std::uint8_t* texelsOf(std::uint32_t image) const;

 private:
  const myr::Source* source_ = nullptr;
  mutable std::mutex mutex_;
  mutable std::map<std::uint32_t, std::shared_ptr<const myr::Image>> loaded_;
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

/// Both are checked. The first leaves out the texels.
Image copyImageShape(const MyrImage& from);
Image copyImage(const MyrImage& from);
/// It is not validated.
Light copyLight(const MyrLight& light);

/// Checked, with maps of `images` only; one plain material if there are none.
std::vector<Material> copyMaterials(const MyrMaterial* materials, std::uint32_t count,
                                    std::span<const ImageKind> images = {});

}  // namespace myr::api
