#pragma once

#include <span>

#include "format/asset_writer.h"

namespace myr::builder {

/// Marks the tiles of `built` that hold no more than a coarser level does, once the GPU has filtered that. Of an exact
/// image, those are only the ones that lie amid one colour.
void markNeedlessTiles(std::span<const Image> levels, format::BuiltImage& built);

}  // namespace myr::builder
