#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "format/tiles.h"

namespace myr::streaming {

/// Where the tiles of one texture are in the table of layout/textures.h.
class TileEntries {
 public:
  TileEntries(std::uint32_t word, glm::uvec2 size) : word_(word), size_(size) {}

  /// Of the table, for a texture of this size.
  static std::uint32_t wordsFor(glm::uvec2 size) { return TileEntries(0, size).indexOf({levelCount(size), {}}); }

  [[nodiscard]] std::uint32_t word() const { return word_; }
  /// Of those that have tiles.
  [[nodiscard]] std::uint32_t levels() const { return levelCount(size_) - 1; }
  [[nodiscard]] glm::uvec2 across(std::uint32_t level) const { return layout::tilesAcross(levelSize(size_, level)); }
  [[nodiscard]] format::TileSpan spanOf(const format::TileKey& tile) const {
    return {levelSize(size_, tile.level), tile.place};
  }

  [[nodiscard]] std::uint32_t indexOf(const format::TileKey& tile) const {
    const std::uint32_t span = std::bit_ceil(across(0).x) * std::bit_ceil(across(0).y);
    return word_ + layout::kTextureHeaderWords + layout::firstTileEntry(span, tile.level) +
           (tile.place.y * across(tile.level).x) + tile.place.x;
  }

  /// None for an index that is not one of its tiles'.
  [[nodiscard]] std::optional<format::TileKey> tileAt(std::uint32_t index) const {
    for (std::uint32_t level = 0; level < levels(); ++level) {
      const std::uint32_t number = index - indexOf({level, {}});
      const glm::uvec2 tiles = across(level);
      if (number < tiles.x * tiles.y) return format::TileKey{level, {number % tiles.x, number / tiles.x}};
    }
    return std::nullopt;
  }

 private:
  std::uint32_t word_;
  glm::uvec2 size_;
};

}  // namespace myr::streaming
