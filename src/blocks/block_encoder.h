// Block compression for the GPU, quick enough to run as tiles stream in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/image.h"

namespace myr::blocks {

enum class BlockFormat : std::uint8_t {
  kNone,  ///< Four bytes a texel, which need no encoder.
  kBc7,
  kAstc,  ///< 4 by 4, LDR.
  kEtc2,  ///< RGBA8, with EAC alpha.
  kBc4,   ///< Red alone.
};

/// Of 4 by 4 texels.
constexpr std::size_t blockBytes(BlockFormat format) {
  if (format == BlockFormat::kNone) return 64;
  return format == BlockFormat::kBc4 ? 8 : 16;
}

/// Each side of `size` is a multiple of 4, and `blocks` gets a block for each 4 by 4 texels, in rows. But for BC4's,
/// they serve as sRGB and as UNORM. A block's bytes depend on its own texels alone, and alphas of 0 and 255 stay exact.
void encodeBlocks(BlockFormat format, std::span<const glm::u8vec4> texels, glm::uvec2 size,
                  std::span<std::byte> blocks);

}  // namespace myr::blocks
