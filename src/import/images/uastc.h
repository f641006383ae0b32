#pragma once

#include "blocks/bc_decoder.h"

namespace myr::import::images {

/// Of 16 bytes. Fails for a block that is not valid, which a GPU would show as magenta.
blocks::Block decodeUastc(ByteSpan bytes);

}  // namespace myr::import::images
