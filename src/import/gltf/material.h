#pragma once

#include <vector>

#include "import/gltf/document.h"

namespace myr::import::gltf {

/// The document's materials. The images of their maps are added to the job's source.
std::vector<Material> readMaterials(ImportJob& job, Document& document);

}  // namespace myr::import::gltf
