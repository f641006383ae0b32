#include "format/tiles.h"

namespace myr::format {

std::vector<TileKey> listTiles(glm::uvec2 size) {
  std::vector<TileKey> tiles;
  for (std::uint32_t level = 0; level + 1 < levelCount(size); ++level) {
    const glm::uvec2 across = layout::tilesAcross(levelSize(size, level));
    for (std::uint32_t i = 0; i < across.x * across.y; ++i) tiles.push_back({level, {i % across.x, i / across.x}});
  }
  return tiles;
}

std::uint32_t tileNumber(glm::uvec2 size, const TileKey& tile) {
  std::uint32_t number = (tile.place.y * layout::tilesAcross(levelSize(size, tile.level)).x) + tile.place.x;
  for (std::uint32_t level = 0; level < tile.level; ++level)
    number += static_cast<std::uint32_t>(texelCount(layout::tilesAcross(levelSize(size, level))));
  return number;
}

std::vector<TileKey> parentsOf(glm::uvec2 size, const TileKey& tile) {
  std::vector<TileKey> parents;
  if (tile.level + 2 >= levelCount(size)) return parents;
  const glm::uvec2 own = levelSize(size, tile.level);
  const glm::uvec2 next = levelSize(size, tile.level + 1);
  const glm::uvec2 start = tile.place * layout::kTileSide;
  const glm::uvec2 first = start * next / own / layout::kTileSide;
  const glm::uvec2 last = ((glm::min(start + layout::kTileSide, own) * next) - 1U) / own / layout::kTileSide;
  for (std::uint32_t y = first.y; y <= last.y; ++y) {
    for (std::uint32_t x = first.x; x <= last.x; ++x) parents.push_back({tile.level + 1, {x, y}});
  }
  return parents;
}

TileSpan::TileSpan(glm::uvec2 level_size, glm::uvec2 place)
    : own(glm::min(level_size - (place * layout::kTileSide), layout::kTileSide)),
      border(glm::uvec2(glm::greaterThan(level_size, glm::uvec2(layout::kTileSide))) * layout::kTileBorder),
      first(((place * layout::kTileSide) + level_size - border) % level_size),
      size(own + (2U * border)) {}

Image cutTile(const Image& level, glm::uvec2 place) {
  const TileSpan span(level.size, place);
  Image tile{.size = span.size, .kind = level.kind, .texels = std::vector<glm::u8vec4>(texelCount(span.size))};
  auto to = tile.texels.begin();
  for (std::uint32_t y = 0; y < span.size.y; ++y) {
    const glm::u8vec4* row = &level.texels[std::size_t{(span.first.y + y) % level.size.y} * level.size.x];
    for (std::uint32_t x = span.first.x, left = span.size.x; left > 0; x = 0) {
      const std::uint32_t run = std::min(left, level.size.x - x);
      to = std::copy_n(row + x, run, to);
      left -= run;
    }
  }
  return tile;
}

std::vector<glm::u8vec4> padTile(const TileSpan& span, const std::vector<glm::u8vec4>& stored) {
  const glm::uvec2 size = span.paddedSize();
  if (size == span.size) return stored;
  const auto from = [&](int axis, std::uint32_t at) {
    const std::uint32_t side = span.size[axis];
    return span.border[axis] > 0 ? std::min(at, side - 1) : (at + ((side - 1) * layout::kTileBorder)) % side;
  };
  std::vector<glm::u8vec4> padded;
  padded.reserve(texelCount(size));
  for (std::uint32_t y = 0; y < size.y; ++y) {
    for (std::uint32_t x = 0; x < size.x; ++x) padded.push_back(stored[(from(1, y) * span.size.x) + from(0, x)]);
  }
  return padded;
}

}  // namespace myr::format
