#pragma once

#include <array>
#include <cstdint>

#include "core/math.h"
#include "gpu/commands.h"
#include "layout/view.h"

namespace myr::render {

/// What several views of one size are rasterised into, and their depth pyramids (HZBs). Each has a run of both buffers.
class VisibilityBuffer {
 public:
  /// A pixel takes `pixel_bytes`. The pyramids start at `first_level`.
  VisibilityBuffer(const gpu::Device& device, glm::uvec2 view_size, std::uint32_t views, std::uint32_t pixel_bytes,
                   std::uint32_t first_level, const char* name);

  /// Pixels of a view, with the padding of its rows.
  static std::uint32_t paddedPixels(glm::uvec2 view_size) { return pitchOf(view_size.x) * view_size.y; }

  /// For a traversal that starts at this view.
  void describe(layout::DrawConstants& constants, std::uint32_t first_view) const;
  /// Of the last view, only so many rows.
  void clear(gpu::Commands& commands, std::uint32_t first_view, std::uint32_t views, std::uint32_t rows);
  [[nodiscard]] std::uint64_t bytes() const { return pixels.size() + pyramid.size(); }

  glm::uvec2 size;  ///< Of a view, at most.
  gpu::Buffer pixels;
  gpu::Buffer pyramid;

 private:
  static std::uint32_t pitchOf(std::uint32_t width) {
    constexpr std::uint32_t kTexel = 1U << layout::kPyramidBaseShift;
    return divideRoundingUp(width, kTexel) * kTexel;
  }

  std::uint64_t view_bytes_;
  std::array<glm::uvec4, layout::kPyramidLevels> levels_{};  ///< As in layout::DrawConstants.
};

}  // namespace myr::render
