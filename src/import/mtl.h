#pragma once

#include <map>
#include <string>

#include "import/classic_maps.h"

namespace myr::import {

struct MtlMaterial {
  Material material;
  ClassicMaps maps;  ///< Read only if a face uses the material.
  bool has_color = false;
};

using MaterialLibrary = std::map<std::string, MtlMaterial, std::less<>>;

/// Adds the materials of the MTL files that an OBJ's `mtllib` line names. A missing or broken file is a warning.
void readMaterialLibraries(ImportJob& job, std::string_view names, MaterialLibrary& library);

}  // namespace myr::import
