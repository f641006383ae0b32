#include "format/tile_codec.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "format/compression.h"
#include "format/tile_model.h"

namespace myr::format {
namespace {

/// A tile's first byte.
enum class TileCoding : std::uint8_t { kFlat, kExact, kLossy };

/// What follows that byte in a lossy tile.
struct LossyTileHeader {
  DctParameters dct;
  std::uint8_t top_rung = 0;  ///< Of alpha's ladder. Zero where alpha is the same all over.
  std::uint8_t alpha = 0;     ///< Its value in that case.
};
static_assert(sizeof(LossyTileHeader) == 12);

bool isCodedSize(glm::uvec2 size) {
  return std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= kLongestCodedSide;
}

glm::uvec2 dctBlocksOf(glm::uvec2 size) { return (size + (kDctSide - 1)) / kDctSide; }

template <typename Header>
Bytes startTile(TileCoding coding, const Header& header) {
  Bytes stored(1 + sizeof header, static_cast<std::byte>(coding));
  std::memcpy(&stored[1], &header, sizeof header);
  return stored;
}

template <typename Header>
Header takeTileHeader(ByteSpan& stored) {
  std::array<std::byte, sizeof(Header)> bytes{};
  checkData(stored.size() >= bytes.size(), "corrupt: the tile ends early");
  std::ranges::copy(stored.first(bytes.size()), bytes.begin());
  stored = stored.subspan(bytes.size());
  return std::bit_cast<Header>(bytes);
}

/// Odd, so that a half lies midway between two rungs.
int topRungFor(float alpha_step) {
  return alpha_step > 1.0F ? static_cast<int>(std::ceil(255.0F / alpha_step)) | 1 : 255;
}

std::uint8_t rungOfAlpha(int alpha, int top) { return static_cast<std::uint8_t>(((alpha * top) + 127) / 255); }

std::array<std::uint8_t, 256> alphasOfRungs(int top) {
  std::array<std::uint8_t, 256> alphas{};
  for (int rung = 0; rung <= top; ++rung) {
    alphas[static_cast<std::size_t>(rung)] = static_cast<std::uint8_t>(((rung * 255) + (top / 2)) / top);
  }
  return alphas;
}

Bytes encodeExactTile(const Image& tile) {
  const ImagePiece whole{.size = tile.size};
  const Residuals residuals = encodeImagePage({&tile, 1}, {&whole, 1});
  const ByteSpan all = std::as_bytes(std::span(residuals.planes));
  std::array<Bytes, 4> planes;
  for (std::size_t c = 0; c < planes.size(); ++c) {
    const ByteSpan plane = all.subspan(c * tile.texels.size(), tile.texels.size());
    planes[c].assign(plane.begin(), plane.end());
  }
  Bytes stored = startTile(TileCoding::kExact, static_cast<std::uint8_t>(residuals.less_green));
  const Bytes frame = compressApart(planes);
  stored.insert(stored.end(), frame.begin(), frame.end());
  return stored;
}

std::vector<glm::u8vec4> decodeExactTile(ByteSpan stored, glm::uvec2 size) {
  Residuals residuals{.planes = std::vector<std::uint8_t>(4 * texelCount(size)),
                      .less_green = takeTileHeader<std::uint8_t>(stored)};
  decompress(stored, std::as_writable_bytes(std::span(residuals.planes)));
  const ImagePiece whole{.size = size};
  return decodeImagePage(std::move(residuals), {&whole, 1});
}

/// Past the tile's edge, its last texels repeat.
DctTexels gatherDctBlock(const Image& tile, glm::uvec2 block) {
  const glm::uvec2 first = block * kDctSide;
  DctTexels texels;
  for (std::size_t y = 0; y < kDctSide; ++y) {
    const glm::u8vec4* row = &tile.texels[std::min<std::size_t>(first.y + y, tile.size.y - 1) * tile.size.x];
    if (first.x + kDctSide <= tile.size.x) {
      std::memcpy(&texels[y * kDctSide], row + first.x, kDctSide * sizeof(glm::u8vec4));
      continue;
    }
    for (std::uint32_t x = 0; x < kDctSide; ++x)
      texels[(y * kDctSide) + x] = row[std::min(first.x + x, tile.size.x - 1)];
  }
  return texels;
}

void scatterDctBlock(const DctTexels& texels, glm::uvec2 block, Image& tile) {
  const glm::uvec2 first = block * kDctSide;
  const glm::uvec2 size = glm::min(tile.size - first, kDctSide);
  for (std::size_t y = 0; y < size.y; ++y) {
    glm::u8vec4* row = &tile.texels[((first.y + y) * tile.size.x) + first.x];
    if (size.x == kDctSide) {
      std::memcpy(row, &texels[y * kDctSide], kDctSide * sizeof(glm::u8vec4));
    } else {
      std::copy_n(&texels[y * kDctSide], size.x, row);
    }
  }
}

DctParameters dctParametersFor(const TileQuality& quality) {
  DctParameters dct{.step = static_cast<std::uint8_t>(std::lround(4.0F * std::clamp(quality.color_step, 1.0F, 63.0F)))};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t c = 0; c < 3; ++c) {
      const long share = std::lround(127.0F * quality.color_axes[static_cast<int>(axis)][static_cast<int>(c)]);
      dct.axes[axis][c] = static_cast<std::int8_t>(std::clamp(share, -127L, 127L));
    }
  }
  return dct;
}

void writeTileColor(SymbolWriter& writer, const Image& tile, const DctParameters& parameters) {
  const ForwardDct dct(parameters);
  Image means{.size = dctBlocksOf(tile.size)};
  LevelModel model(means.size.x);
  std::vector<DctPlanes> blocks(texelCount(means.size));
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    means.texels.push_back(dct.transform(gatherDctBlock(tile, {i % means.size.x, i / means.size.x}), blocks[i]));
  }
  const ImagePiece whole{.size = means.size};
  Residuals residuals = encodeImagePage({&means, 1}, {&whole, 1});
  codeMeans(writer, residuals, means.size.x);
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    model.codeBlock(writer, {i % means.size.x, i / means.size.x}, blocks[i]);
  }
}

void readTileColor(SymbolReader& reader, const LossyTileHeader& header, Image& tile) {
  const ImagePiece whole{.size = dctBlocksOf(tile.size)};
  Residuals residuals{.planes = std::vector<std::uint8_t>(4 * texelCount(whole.size))};
  codeMeans(reader, residuals, whole.size.x);
  const std::vector<glm::u8vec4> means = decodeImagePage(std::move(residuals), {&whole, 1});
  LevelModel model(whole.size.x);
  for (std::uint32_t i = 0; i < means.size(); ++i) {
    const glm::uvec2 block(i % whole.size.x, i / whole.size.x);
    DctPlanes planes;
    model.codeBlock(reader, block, planes);
    scatterDctBlock(inverseDct(planes, {glm::u8vec3(means[i]), header.alpha}, header.dct), block, tile);
  }
}

void writeTileAlpha(SymbolWriter& writer, const Image& tile, int top) {
  AlphaModel model(tile.size, top);
  const glm::u8vec4* texel = tile.texels.data();
  for (std::uint32_t y = 0; y < tile.size.y; ++y) {
    for (std::uint8_t& rung : std::span(&model.at(0, y), tile.size.x)) rung = rungOfAlpha((texel++)->a, top);
  }
  model.code(writer);
}

void readTileAlpha(SymbolReader& reader, int top, Image& tile) {
  AlphaModel model(tile.size, top);
  model.code(reader);
  const std::array<std::uint8_t, 256> alphas = alphasOfRungs(top);
  auto texel = tile.texels.begin();
  for (std::uint32_t y = 0; y < tile.size.y; ++y) {
    for (const std::uint8_t rung : std::span(&model.at(0, y), tile.size.x)) (texel++)->a = alphas[rung];
  }
}

Bytes encodeLossyTile(const Image& tile, const TileQuality& quality, bool alpha_varies) {
  const int top = topRungFor(quality.alpha_step);
  const LossyTileHeader header{.dct = dctParametersFor(quality),
                               .top_rung = static_cast<std::uint8_t>(alpha_varies ? top : 0),
                               .alpha = alphasOfRungs(top)[rungOfAlpha(tile.texels.front().a, top)]};
  SymbolWriter writer(alpha_varies ? kTileContexts : kAlphaBlockContexts);
  writeTileColor(writer, tile, header.dct);
  if (alpha_varies) writeTileAlpha(writer, tile, header.top_rung);
  Bytes stored = startTile(TileCoding::kLossy, header);
  writer.appendTo(stored);
  stored.shrink_to_fit();
  return stored;
}

std::vector<glm::u8vec4> decodeLossyTile(ByteSpan stored, glm::uvec2 size) {
  const auto header = takeTileHeader<LossyTileHeader>(stored);
  const SymbolStreams streams(stored, header.top_rung > 0 ? kTileContexts : kAlphaBlockContexts);
  SymbolReader reader(streams);
  Image tile{.size = size, .texels = std::vector<glm::u8vec4>(texelCount(size))};
  readTileColor(reader, header, tile);
  if (header.top_rung > 0) readTileAlpha(reader, header.top_rung, tile);
  reader.finish();
  return std::move(tile.texels);
}

Image withRoundedAlpha(Image tile, float alpha_step) {
  const int top = topRungFor(alpha_step);
  const std::array<std::uint8_t, 256> alphas = alphasOfRungs(top);
  for (glm::u8vec4& texel : tile.texels) texel.a = alphas[rungOfAlpha(texel.a, top)];
  return tile;
}

struct TileChanges {
  std::size_t count = 0;   ///< Of texels that differ from the one before.
  std::uint32_t bits = 0;  ///< Those that differ anywhere.
};

TileChanges findTileChanges(std::span<const glm::u8vec4> texels) {
  TileChanges changes;
  for (std::size_t i = 1; i < texels.size(); ++i) {
    const std::uint32_t bits = std::bit_cast<std::uint32_t>(texels[i]) ^ std::bit_cast<std::uint32_t>(texels[i - 1]);
    changes.count += bits != 0 ? 1 : 0;
    changes.bits |= bits;
  }
  return changes;
}

}  // namespace

Bytes encodeTile(const Image& tile, const TileQuality& quality) {
  checkArgument(isCodedSize(tile.size) && tile.texels.size() == texelCount(tile.size),
                "a tile cannot be {} by {} with {} texels", tile.size.x, tile.size.y, tile.texels.size());
  const TileChanges changes = findTileChanges(tile.texels);
  const auto exact = [&] {
    const Image rounded = withRoundedAlpha(tile, quality.alpha_step);
    return changes.count == 0 ? startTile(TileCoding::kFlat, rounded.texels.front()) : encodeExactTile(rounded);
  };
  if (changes.count == 0 || !(quality.color_step > 0.0F)) return exact();

  Bytes lossy = encodeLossyTile(tile, quality, (changes.bits >> 24U) != 0);
  // Trying takes nearly as long again. It pays only in a tiny tile, or where few texels change for the bytes spent.
  const bool busy = changes.count > std::max(tile.texels.size() / 2, std::size_t{1024});
  if (busy || changes.count > 4 * lossy.size()) return lossy;
  Bytes whole = exact();
  return whole.size() <= lossy.size() ? std::move(whole) : std::move(lossy);
}

std::vector<glm::u8vec4> decodeTile(ByteSpan stored, glm::uvec2 size) {
  checkData(isCodedSize(size), "corrupt: a tile cannot be {} by {}", size.x, size.y);
  const auto coding = takeTileHeader<TileCoding>(stored);
  if (coding == TileCoding::kLossy) return decodeLossyTile(stored, size);
  if (coding == TileCoding::kExact) return decodeExactTile(stored, size);
  checkData(coding == TileCoding::kFlat && stored.size() == sizeof(glm::u8vec4),
            "corrupt: the tile is of no known kind");
  return std::vector(texelCount(size), takeTileHeader<glm::u8vec4>(stored));
}

}  // namespace myr::format
