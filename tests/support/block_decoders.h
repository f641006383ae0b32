// Decoders of GPU blocks that share no code with the encoders, written from the Khronos Data Format Specification.
#pragma once

#include "blocks/bc_decoder.h"
#include "blocks/block_encoder.h"

namespace test {

/// Of ASTC it knows void extents and grids of 4 by 4 weights with direct RGB or RGBA ends, and throws on anything else.
myr::blocks::Block decodeGpuBlock(myr::blocks::BlockFormat format, myr::ByteSpan bytes);

}  // namespace test
