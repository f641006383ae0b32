#pragma once

#include <myriad/builder.h>

#include <memory>
#include <vector>

#include "reference/reference_mesh.h"

namespace app {

/// A source's meshes, whole, in a few buffers that they share.
struct ReferenceMeshes {
  /// Given the asset that was built from `source`, each mesh also gets levels of detail, and terrain is cut into
  /// chunks. `contents` must outlive this.
  ReferenceMeshes(const Device& device, const MyrSource* source, const Contents& contents, const MyrAsset* asset);

  std::vector<std::unique_ptr<ReferenceMesh>> meshes;
  std::vector<Buffer> buffers;
  Buffer morphs;
  std::uint64_t bytes = 0;

 private:
  void uploadGeometry(const Device& device);
  void uploadMorphs(const Device& device);
};

}  // namespace app
