#include "builder/needless_tiles.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "builder/maps.h"

namespace myr::builder {
namespace {

/// In 255ths: the mean square of all channels, which is 45 dB; and the most for any, so that no thin line is lost.
constexpr int kNeedlessMeanSquare = 2;
constexpr int kNeedlessMiss = 16;
/// Of so many levels, the last is kept whole. Magnified further, what compression loses would show as blotches.
constexpr std::uint32_t kLevelsToAKeptOne = 3;

/// The texels of a level that are a tile's own.
struct TileArea {
  TileArea(const Image& of, glm::uvec2 place)
      : level(&of), first(place * layout::kTileSide), end(glm::min(first + layout::kTileSide, of.size)) {}

  [[nodiscard]] glm::u8vec4 at(glm::uvec2 texel) const {
    return level->texels[(std::size_t{texel.y} * level->size.x) + texel.x];
  }

  /// Whether its first colour is all that a bilinear filter reads there, in this or another level.
  [[nodiscard]] bool isFlatIn(const Image& other) const {
    const glm::u8vec4 color = at(first);
    const glm::uvec2 from = (first * other.size / level->size) + other.size - 1U;
    const glm::uvec2 to = (((end * other.size) - 1U) / level->size) + other.size + 1U;
    for (std::size_t y = from.y; y <= to.y; ++y) {
      const glm::u8vec4* row = &other.texels[y % other.size.y * other.size.x];
      for (std::uint32_t x = from.x; x <= to.x; ++x) {
        if (row[x % other.size.x] != color) return false;
      }
    }
    return true;
  }

  [[nodiscard]] bool looksAlikeIn(const Image& coarser) const {
    auto room = static_cast<std::int64_t>(texelCount(end - first)) * 3 * kNeedlessMeanSquare;
    for (glm::uvec2 texel = first; texel.y < end.y; ++texel.y) {
      for (texel.x = first.x; texel.x < end.x; ++texel.x) {
        const glm::vec4 shown = sampleImage(coarser, (glm::vec2(texel) + 0.5F) / glm::vec2(level->size));
        const glm::ivec4 miss = glm::abs(glm::ivec4(encodeTexel(shown, coarser.kind)) - glm::ivec4(at(texel)));
        room -= (miss.r * miss.r) + (miss.g * miss.g) + (miss.b * miss.b) + (miss.a * miss.a);
        if (room < 0 || std::max({miss.r, miss.g, miss.b, miss.a}) > kNeedlessMiss) return false;
      }
    }
    return true;
  }

  const Image* level;
  glm::uvec2 first;
  glm::uvec2 end;
};

/// A bit for each level that is read in place of a tile.
// NOLINTNEXTLINE(misc-no-recursion): as far as the next level that is kept
std::uint32_t levelsBehind(const format::BuiltImage& built, const format::TileKey& tile) {
  std::uint32_t levels = 0;
  for (const format::TileKey& parent : format::parentsOf(built.size, tile)) {
    const bool is_needless = built.forms[format::tileNumber(built.size, parent)] == format::TileForm::kNeedless;
    levels |= is_needless ? levelsBehind(built, parent) : 1U << parent.level;
  }
  return levels;
}

bool isNeedless(std::span<const Image> levels, const format::BuiltImage& built, const format::TileKey& tile) {
  const TileArea area(levels[tile.level], tile.place);
  const bool is_flat = area.isFlatIn(levels[tile.level]);
  for (std::uint32_t behind = levelsBehind(built, tile); behind != 0; behind &= behind - 1) {
    const Image& coarser = levels[static_cast<std::size_t>(std::countr_zero(behind))];
    if (is_flat && area.isFlatIn(coarser)) continue;
    if (built.is_exact || !area.looksAlikeIn(coarser)) return false;
  }
  return true;
}

}  // namespace

void markNeedlessTiles(std::span<const Image> levels, format::BuiltImage& built) {
  for (auto level = static_cast<std::uint32_t>(levels.size()); level-- > 0;) {
    const glm::uvec2 across = layout::tilesAcross(levels[level].size);
    if (across == glm::uvec2(1) || (level + 1) % kLevelsToAKeptOne == 0) continue;
    tbb::parallel_for(0U, across.x * across.y, [&](std::uint32_t i) {
      const format::TileKey tile{level, {i % across.x, i / across.x}};
      if (isNeedless(levels, built, tile))
        built.forms[format::tileNumber(built.size, tile)] = format::TileForm::kNeedless;
    });
  }
}

}  // namespace myr::builder
