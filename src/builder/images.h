#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/source.h"
#include "format/asset_writer.h"
#include "format/tile_codec.h"

namespace myr::builder {

/// Cuts a mip chain into tiles, on all threads. With no quality, it is exact.
format::BuiltImage packImage(const std::string& name, std::span<const Image> levels,
                             const std::optional<format::TileQuality>& quality);

/// Builds all of a source's images, a few at a time, so that only those are in memory. `built` gets each one's index
/// and its mip chain, on any thread.
std::vector<format::BuiltImage> buildImages(const Source& source,
                                            const std::function<void(std::size_t, std::vector<Image>)>& built);

}  // namespace myr::builder
