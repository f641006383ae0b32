#pragma once

#include <cstdint>
#include <vector>

#include "format/asset.h"
#include "streaming/upload.h"

namespace myr::streaming {

/// The slots that an asset keeps for as long as it is loaded: its materials, then for each mesh its tree, its groups'
/// priorities and its root page.
struct AssetBlock {
  struct Mesh {
    std::uint32_t root = 0;
    std::uint32_t priorities = 0;
    std::uint32_t root_page = 0;
  };

  AssetBlock(const format::Asset& asset, std::uint32_t first);

  /// Writes all but the root pages, which are streamed like any other.
  void write(const format::Asset& asset, Upload& upload) const;

  std::uint32_t first_slot;
  std::uint64_t slot_count = 0;
  std::vector<Mesh> meshes;
};

}  // namespace myr::streaming
