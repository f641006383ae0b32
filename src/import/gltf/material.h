#pragma once

#include <array>
#include <vector>

#include "import/gltf/document.h"

namespace myr::import::gltf {

/// For each of a mesh's `more_uvs`, the n of the TEXCOORD_n that one material's maps want there, or else 0.
using MoreTexcoords = std::array<std::uint64_t, kMaxUvSets - 2>;

struct Materials {
  std::vector<Material> materials;
  std::vector<MoreTexcoords> texcoords;  ///< One for each.
};

/// The document's materials. The images of their maps are added to the job's source.
Materials readMaterials(ImportJob& job, Document& document);

}  // namespace myr::import::gltf
