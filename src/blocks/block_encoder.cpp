#include "blocks/block_encoder.h"

#include <cstring>

#include "blocks/block.h"
#include "core/error.h"

namespace myr::blocks {
namespace {

using PackedTexels = std::array<std::uint32_t, kBlockTexels>;

TexelBlock splitChannels(const PackedTexels& texels) {
  TexelBlock block;
  std::uint32_t differences = 0;
  for (std::size_t i = 0; i < kBlockTexels; ++i) {
    block.channels[0][i] = static_cast<std::int16_t>(texels[i] & 0xFFU);
    block.channels[1][i] = static_cast<std::int16_t>((texels[i] >> 8U) & 0xFFU);
    block.channels[2][i] = static_cast<std::int16_t>((texels[i] >> 16U) & 0xFFU);
    block.channels[3][i] = static_cast<std::int16_t>(texels[i] >> 24U);
    differences |= texels[i] ^ texels[0];
  }
  block.flat = differences == 0;
  return block;
}

EncodedBlock encodeOneBlock(BlockFormat format, const TexelBlock& block) {
  if (format == BlockFormat::kBc4) return encodeBc4Block(block);
  if (format == BlockFormat::kBc7) return encodeBc7Block(block);
  return format == BlockFormat::kAstc ? encodeAstcBlock(block) : encodeEtc2Block(block);
}

}  // namespace

void encodeBlocks(BlockFormat format, std::span<const glm::u8vec4> texels, glm::uvec2 size,
                  std::span<std::byte> blocks) {
  checkArgument(format != BlockFormat::kNone, "uncompressed texels have no blocks");
  const std::size_t block_bytes = blockBytes(format);
  checkArgument(size % 4U == glm::uvec2(0) && texels.size() >= texelCount(size) &&
                    blocks.size() >= texelCount(size / 4U) * block_bytes,
                "cannot encode {} by {} of {} texels into {} bytes", size.x, size.y, texels.size(), blocks.size());
  std::byte* to = blocks.data();
  PackedTexels previous{};
  EncodedBlock encoded{};
  for (std::size_t y = 0; y < size.y; y += 4) {
    for (std::size_t x = 0; x < size.x; x += 4, to += block_bytes) {
      PackedTexels packed;
      for (std::size_t row = 0; row < 4; ++row) {
        std::memcpy(&packed[4 * row], &texels[((y + row) * size.x) + x], 4 * sizeof(glm::u8vec4));
      }
      if (x == 0 || packed != previous) encoded = encodeOneBlock(format, splitChannels(packed));
      previous = packed;
      std::memcpy(to, encoded.data(), block_bytes);
    }
  }
}

}  // namespace myr::blocks
