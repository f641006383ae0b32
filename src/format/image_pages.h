// In format 1, an image lies in a file as its mip levels, cut into bands that can each be read and decoded alone.
#pragma once

#include <cstdint>
#include <vector>

#include "core/image.h"

namespace myr::format {

/// Its sides are powers of two, up to this.
constexpr std::uint32_t kMaxBandedSide = 8192;
/// The first page holds every level whose longer side is at most this.
constexpr std::uint32_t kTailSide = 128;
/// Each later page is a band of one level, with at most this many texels.
constexpr std::uint32_t kBandTexels = 1U << 18U;

/// Whole rows of one level.
struct ImagePiece {
  std::uint32_t level = 0;
  std::uint32_t first_row = 0;
  glm::uvec2 size{0};
};

/// For each page, its pieces. Both run from the coarsest level to the finest.
std::vector<std::vector<ImagePiece>> planImagePages(glm::uvec2 size);

}  // namespace myr::format
