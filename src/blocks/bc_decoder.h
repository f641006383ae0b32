// Decodes BC1 to BC5 and BC7, as the Khronos Data Format Specification defines it. A block is 4 by 4 texels.
#pragma once

#include <array>

#include "core/file.h"
#include "core/image.h"

namespace myr::blocks {

/// In rows from the top.
using Block = std::array<glm::u8vec4, 16>;

/// Of 8 bytes.
Block decodeBc1(ByteSpan bytes);
/// Of 8 bytes. Its one channel becomes grey.
Block decodeBc4(ByteSpan bytes);
Block decodeSignedBc4(ByteSpan bytes);

// The rest are of 16 bytes.
Block decodeBc2(ByteSpan bytes);
Block decodeBc3(ByteSpan bytes);
/// Its two channels are X and Y of a normal, whose Z goes into blue.
Block decodeBc5(ByteSpan bytes);
Block decodeSignedBc5(ByteSpan bytes);
Block decodeBc7(ByteSpan bytes);

/// Sets blue so that the texel is a normal of unit length.
glm::u8vec4 withNormalZ(glm::u8vec4 texel);

}  // namespace myr::blocks
