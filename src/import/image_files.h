#pragma once

#include <functional>

#include "core/file.h"
#include "core/image.h"

namespace myr::import {

/// Hears the size of an image before its memory is taken, and may fail.
using SizeCheck = std::function<void(glm::uvec2 size)>;

/// Decodes a PNG, JPEG, WebP, TGA, BMP, TIFF, DDS or KTX2, told apart by its first bytes, to an image of colour with
/// 8 bits a channel. Its numbers are taken as they are, as glTF asks: a gamma or a colour profile is ignored.
Image decodeImage(ByteSpan bytes, const SizeCheck& check);
/// For an image on its own, whose texels are limited by its bytes.
Image decodeImage(ByteSpan bytes);

}  // namespace myr::import
