#pragma once

#include "core/file.h"
#include "core/image.h"

namespace myr::import {

/// Decodes a PNG, JPEG or WebP, told apart by its first bytes, to an image of colour. Its numbers are taken as they
/// are, as glTF asks: a gamma or a colour profile is ignored.
Image decodeImage(ByteSpan bytes);

}  // namespace myr::import
