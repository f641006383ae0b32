#include "format/image_pages.h"

#include <algorithm>
#include <bit>

namespace myr::format {

std::vector<std::vector<ImagePiece>> planImagePages(glm::uvec2 size) {
  std::vector<std::vector<ImagePiece>> pages(1);
  for (auto level = static_cast<std::uint32_t>(std::bit_width(std::max(size.x, size.y))); level-- > 0;) {
    const glm::uvec2 whole = levelSize(size, level);
    if (std::max(whole.x, whole.y) <= kTailSide) {
      pages.front().push_back({.level = level, .size = whole});
      continue;
    }
    const std::uint32_t rows = std::min(whole.y, kBandTexels / whole.x);
    for (std::uint32_t row = 0; row < whole.y; row += rows) {
      pages.push_back({{.level = level, .first_row = row, .size = {whole.x, rows}}});
    }
  }
  return pages;
}

}  // namespace myr::format
