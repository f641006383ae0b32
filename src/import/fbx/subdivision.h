#pragma once

#include "import/fbx/surface.h"

namespace myr::import::fbx {

/// If the geometry was saved with its smooth preview on, makes `surface` what that shows: so many levels of
/// Catmull-Clark subdivision, with its creases. UVs, colours, skin weights and blend shapes follow, and normals are
/// new.
void subdivideAsStated(const Document& document, const Object& geometry, Surface& surface);

}  // namespace myr::import::fbx
