// The texels of one image, laid out as a GPU reads them. DDS and KTX2 files both hold these.
#pragma once

#include <variant>

#include "blocks/bc_decoder.h"
#include "import/images/decoding.h"

namespace myr::import::images {

struct Compressed {
  std::size_t block_bytes;
  blocks::Block (*decode)(ByteSpan bytes);
};

/// Channels that have bytes of their own. One is grey, and two are a normal.
struct Samples {
  [[nodiscard]] std::size_t texelBytes() const { return channels * sizeOf(sample); }
  /// `texels` must hold that one.
  [[nodiscard]] glm::u8vec4 at(ByteSpan texels, std::size_t index) const;

  std::size_t channels;
  Sample sample;
};

using Coding = std::variant<Compressed, Samples, BitFields>;

/// Rows have no padding.
std::size_t surfaceBytes(const Coding& coding, glm::uvec2 size);

/// Fails before it takes memory if `bytes` are too few.
Image decodeSurface(const Coding& coding, ByteSpan bytes, glm::uvec2 size, const SizeCheck& check);

inline glm::uvec2 sizeInBlocks(glm::uvec2 size) { return (size + 3U) / 4U; }

/// Sets each texel of `image` to what `merge` makes of it and of the texel that lies on it in the blocks. `next` gives
/// those, in rows from the top.
template <typename Next, typename Merge>
void layBlocks(Image& image, const Next& next, const Merge& merge) {
  for (std::size_t top = 0; top < image.size.y; top += 4) {
    for (std::size_t left = 0; left < image.size.x; left += 4) {
      const blocks::Block block = next();
      for (std::size_t y = 0; y < 4 && top + y < image.size.y; ++y) {
        for (std::size_t x = 0; x < 4 && left + x < image.size.x; ++x) {
          glm::u8vec4& texel = image.texels[((top + y) * image.size.x) + left + x];
          texel = merge(texel, block[(4 * y) + x]);
        }
      }
    }
  }
}

template <typename Next>
void layBlocks(Image& image, const Next& next) {
  layBlocks(image, next, [](glm::u8vec4, glm::u8vec4 laid) { return laid; });
}

}  // namespace myr::import::images
