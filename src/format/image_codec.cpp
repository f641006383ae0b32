// Each channel is predicted by the median edge detector of Weinberger, Seroussi and Sapiro, "The LOCO-I Lossless Image
// Compression Algorithm" (2000). What is left goes in planes, so that zstd fits a code to each channel.
#include "format/image_codec.h"

#include <algorithm>
#include <cstdlib>

namespace myr::format {
namespace {

constexpr std::size_t kTexelChannels = 4;
constexpr std::size_t kGreen = 1;

std::uint8_t predict(int left, int above, int corner) {
  return static_cast<std::uint8_t>(
      std::min(std::max(left + above - corner, std::min(left, above)), std::max(left, above)));
}

/// Calls `visit` with the index and the prediction of each texel of a piece, and goes on from the texel that it
/// returns. Texels outside the piece count as zero.
template <typename Visit>
void scan(glm::uvec2 size, const Visit& visit) {
  std::vector<glm::u8vec4> row(size.x, glm::u8vec4(0));
  for (std::size_t index = 0; index < texelCount(size);) {
    glm::u8vec4 left(0);
    glm::u8vec4 corner(0);
    for (glm::u8vec4& above : row) {
      left = visit(index++, glm::u8vec4(predict(left.r, above.r, corner.r), predict(left.g, above.g, corner.g),
                                        predict(left.b, above.b, corner.b), predict(left.a, above.a, corner.a)));
      corner = above;
      above = left;
    }
  }
}

std::span<std::uint8_t> planeOf(Residuals& residuals, std::size_t channel) {
  const std::size_t size = residuals.planes.size() / kTexelChannels;
  return std::span(residuals.planes).subspan(channel * size, size);
}

/// The channels of a photograph change together, and those of packed data do not.
bool followsGreen(std::span<const std::uint8_t> plane, std::span<const std::uint8_t> green) {
  int saving = 0;
  for (std::size_t i = 0; i < plane.size(); ++i) {
    saving += std::abs(static_cast<std::int8_t>(plane[i])) - std::abs(static_cast<std::int8_t>(plane[i] - green[i]));
  }
  return saving > 0;
}

}  // namespace

std::size_t pageTexels(std::span<const ImagePiece> pieces) {
  std::size_t count = 0;
  for (const ImagePiece& piece : pieces) count += texelCount(piece.size);
  return count;
}

Residuals encodeImagePage(std::span<const Image> levels, std::span<const ImagePiece> pieces) {
  const std::size_t count = pageTexels(pieces);
  Residuals residuals{.planes = std::vector<std::uint8_t>(kTexelChannels * count)};
  std::span<std::uint8_t> rest = residuals.planes;
  for (const ImagePiece& piece : pieces) {
    const auto texels = std::span(levels[piece.level].texels).subspan(std::size_t{piece.first_row} * piece.size.x);
    scan(piece.size, [&](std::size_t i, glm::u8vec4 predicted) {
      const glm::u8vec4 residual = texels[i] - predicted;
      for (std::size_t c = 0; c < kTexelChannels; ++c) rest[(c * count) + i] = residual[static_cast<int>(c)];
      return texels[i];
    });
    rest = rest.subspan(texelCount(piece.size));
  }

  const std::span<const std::uint8_t> green = planeOf(residuals, kGreen);
  for (std::size_t channel = 0; channel < kTexelChannels; ++channel) {
    const std::span<std::uint8_t> plane = planeOf(residuals, channel);
    if (channel == kGreen || !followsGreen(plane, green)) continue;
    std::ranges::transform(plane, green, plane.begin(), std::minus<std::uint8_t>{});
    residuals.less_green |= 1U << channel;
  }
  return residuals;
}

std::vector<glm::u8vec4> decodeImagePage(Residuals residuals, std::span<const ImagePiece> pieces) {
  const std::span<const std::uint8_t> green = planeOf(residuals, kGreen);
  for (std::size_t channel = 0; channel < kTexelChannels; ++channel) {
    if (channel == kGreen || (residuals.less_green & (1U << channel)) == 0) continue;
    const std::span<std::uint8_t> plane = planeOf(residuals, channel);
    std::ranges::transform(plane, green, plane.begin(), std::plus<std::uint8_t>{});
  }

  const std::size_t count = pageTexels(pieces);
  std::vector<glm::u8vec4> texels(count);
  std::size_t first = 0;
  for (const ImagePiece& piece : pieces) {
    const auto from = std::span(residuals.planes).subspan(first);
    const auto to = std::span(texels).subspan(first);
    scan(piece.size, [&](std::size_t i, glm::u8vec4 predicted) {
      return to[i] = predicted + glm::u8vec4(from[i], from[count + i], from[(2 * count) + i], from[(3 * count) + i]);
    });
    first += texelCount(piece.size);
  }
  return texels;
}

}  // namespace myr::format
