#pragma once

#include <map>
#include <string>
#include <vector>

#include "import/classic_maps.h"

namespace myr::import {

struct MtlMaterial {
  Material material;
  ClassicMaps maps;  ///< Read only if a face uses the material.
};

/// For each name, its definitions in the order of the `mtllib` lines: an OBJ that was joined from several may use one
/// name for many.
using MaterialLibrary = std::map<std::string, std::vector<MtlMaterial>, std::less<>>;

/// Adds the materials of the MTL files that an OBJ's `mtllib` line names. A missing file or a broken statement is a
/// warning.
void readMaterialLibraries(ImportJob& job, std::string_view names, MaterialLibrary& library);

/// Whether a line of an OBJ or MTL goes on in the next. A backslash that ends a name or a comment does not say so: it
/// may be the second byte of a character.
bool isContinued(std::string_view line);

}  // namespace myr::import
