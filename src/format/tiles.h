// How an image's levels are cut into tiles, which can each be read, decoded and filtered alone.
#pragma once

#include <cstdint>
#include <vector>

#include "core/image.h"
#include "layout/textures.h"

namespace myr::format {

struct TileKey {
  std::uint32_t level = 0;
  glm::uvec2 place{0};  ///< Its column and row.
};

/// How the GPU is to hold a tile. The builder chooses, since only it has the source to compare with.
enum class TileForm : std::uint8_t {
  kCompressed,
  kUncompressed,  ///< Compression would lose too much.
  kGrey,          ///< Opaque data whose three channels are equal, so that one will do.
  kNeedless,      ///< Not at all: a coarser level shows the same.
};

/// Of an image of this size, in rows from the top, level by level from the finest. The level of one texel has none.
std::vector<TileKey> listTiles(glm::uvec2 size);
/// Its place in that list.
std::uint32_t tileNumber(glm::uvec2 size, const TileKey& tile);
/// The tiles of the next level that it lies under: one, unless a side is odd; none, if that level has one texel.
std::vector<TileKey> parentsOf(glm::uvec2 size, const TileKey& tile);

/// The texels of a level that a tile is stored with. They wrap round its edges.
struct TileSpan {
  TileSpan(glm::uvec2 level_size, glm::uvec2 place);

  glm::uvec2 own;     ///< How many are the tile's own.
  glm::uvec2 border;  ///< Stored on each side of those: none along an axis that one tile spans.
  glm::uvec2 first;   ///< Of all that are stored.
  glm::uvec2 size;

  /// With its whole border, and rounded up to whole blocks.
  [[nodiscard]] glm::uvec2 paddedSize() const { return (own + (2 * layout::kTileBorder) + 3U) / 4U * 4U; }
};

/// A tile as it is stored.
Image cutTile(const Image& level, glm::uvec2 place);
/// From that, a tile as the GPU holds it.
std::vector<glm::u8vec4> padTile(const TileSpan& span, const std::vector<glm::u8vec4>& stored);

/// Whether an image is so small that compressing it would gain little, and likely smear a palette or pixel art.
inline bool isSmallImage(glm::uvec2 size) { return texelCount(size) <= std::size_t{256} * 256; }

}  // namespace myr::format
