#pragma once

#include "import/fbx/document.h"

namespace myr::import::fbx {

/// A material without its maps: from the physical shader of Maya or 3ds Max if it has one, or else from its Phong
/// terms.
Material readFactors(const Document& document, const Object& material);

/// What its emissive map, if it has one, is multiplied by.
float readEmissiveMapWeight(const Document& document, const Object& material);

}  // namespace myr::import::fbx
