#include "blocks/bc_decoder.h"

#include <algorithm>
#include <cmath>

#include "blocks/block_bits.h"

namespace myr::blocks {
namespace {

using Channel = std::array<std::uint8_t, 16>;

glm::vec4 from565(std::uint32_t bits) {
  return {glm::vec3(bits >> 11U, (bits >> 5U) & 63U, bits & 31U) * 255.0F / glm::vec3(31.0F, 63.0F, 31.0F), 255.0F};
}

/// Only BC1 has blocks of three colours and a clear one.
Block decodeColors(ByteSpan bytes, bool may_be_clear) {
  const auto ends = numberInBlock<glm::u16vec2>(bytes, 0);
  const auto between = [&](float share) {
    return glm::u8vec4(glm::mix(from565(ends.x), from565(ends.y), share) + 0.5F);
  };
  const bool has_clear = may_be_clear && ends.x <= ends.y;
  const std::array colors{between(0.0F), between(1.0F), between(has_clear ? 0.5F : 1.0F / 3.0F),
                          has_clear ? glm::u8vec4(0) : between(2.0F / 3.0F)};
  const auto indices = numberInBlock<std::uint32_t>(bytes, 4);
  Block block{};
  for (std::size_t i = 0; i < block.size(); ++i) block[i] = colors[(indices >> (2 * i)) & 3U];
  return block;
}

/// `End` is a byte with or without a sign; the range of either becomes 0 to 255.
template <typename End>
Channel decodeChannel(ByteSpan bytes) {
  const auto ends = numberInBlock<std::array<End, 2>>(bytes, 0);
  const auto valueOf = [](float end) {
    return std::is_signed_v<End> ? (std::max(end / 127.0F, -1.0F) + 1.0F) * 127.5F : end;
  };
  const auto between = [&](float share) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(valueOf(ends[0]), valueOf(ends[1]), share)));
  };
  std::array<std::uint8_t, 8> values{between(0.0F), between(1.0F), 0, 0, 0, 0, 0, 255};
  const std::size_t steps = ends[0] > ends[1] ? 7 : 5;
  for (std::size_t i = 1; i < steps; ++i) values[i + 1] = between(static_cast<float>(i) / static_cast<float>(steps));
  const std::uint64_t indices = numberInBlock<std::uint64_t>(bytes, 0) >> 16U;
  Channel channel{};
  for (std::size_t i = 0; i < channel.size(); ++i) channel[i] = values[(indices >> (3 * i)) & 7U];
  return channel;
}

Block toGrey(const Channel& channel) {
  Block block{};
  std::ranges::transform(channel, block.begin(), [](std::uint8_t grey) { return glm::u8vec4(grey, grey, grey, 255); });
  return block;
}

template <typename End>
Block decodeNormals(ByteSpan bytes) {
  Block block{};
  std::ranges::transform(decodeChannel<End>(bytes), decodeChannel<End>(bytes.subspan(8)), block.begin(),
                         [](std::uint8_t x, std::uint8_t y) { return withNormalZ({x, y, 0, 255}); });
  return block;
}

}  // namespace

Block decodeBc1(ByteSpan bytes) { return decodeColors(bytes, true); }

Block decodeBc2(ByteSpan bytes) {
  Block block = decodeColors(bytes.subspan(8), false);
  const auto alphas = numberInBlock<std::uint64_t>(bytes, 0);
  for (std::size_t i = 0; i < block.size(); ++i)
    block[i].a = static_cast<std::uint8_t>(17 * ((alphas >> (4 * i)) & 15U));
  return block;
}

Block decodeBc3(ByteSpan bytes) {
  Block block = decodeColors(bytes.subspan(8), false);
  const Channel alphas = decodeChannel<std::uint8_t>(bytes);
  for (std::size_t i = 0; i < block.size(); ++i) block[i].a = alphas[i];
  return block;
}

Block decodeBc4(ByteSpan bytes) { return toGrey(decodeChannel<std::uint8_t>(bytes)); }

Block decodeSignedBc4(ByteSpan bytes) { return toGrey(decodeChannel<std::int8_t>(bytes)); }

Block decodeBc5(ByteSpan bytes) { return decodeNormals<std::uint8_t>(bytes); }

Block decodeSignedBc5(ByteSpan bytes) { return decodeNormals<std::int8_t>(bytes); }

glm::u8vec4 withNormalZ(glm::u8vec4 texel) {
  const glm::vec2 slant = (glm::vec2(texel) / 127.5F) - 1.0F;
  const float z = std::sqrt(std::max(1.0F - glm::dot(slant, slant), 0.0F));
  texel.b = static_cast<std::uint8_t>(std::lround((z + 1.0F) * 127.5F));
  return texel;
}

}  // namespace myr::blocks
