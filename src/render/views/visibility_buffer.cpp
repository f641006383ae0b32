#include "render/views/visibility_buffer.h"

#include <algorithm>
#include <utility>

namespace myr::render {

VisibilityBuffer::VisibilityBuffer(const gpu::Device& device, glm::uvec2 view_size, std::uint32_t views,
                                   std::uint32_t pixel_bytes, std::uint32_t first_level, const char* name)
    : size(view_size), view_bytes_(std::uint64_t{paddedPixels(size)} * pixel_bytes) {
  std::uint32_t texels = 0;
  for (std::uint32_t level = first_level; level < layout::kPyramidLevels; ++level) {
    const glm::uvec2 extent = ((size - 1U) >> (level + layout::kPyramidBaseShift)) + 1U;
    levels_[level] = {extent, std::exchange(texels, texels + (extent.x * extent.y)), 0};
  }
  texels = divideRoundingUp(texels, 4U) * 4;  // so that each view's starts at 16 bytes
  for (glm::uvec4& level : levels_) level.w = texels;
  pixels = {device, view_bytes_ * views, gpu::Memory::kDevice, name};
  pyramid = {device, std::uint64_t{texels} * views * sizeof(float), gpu::Memory::kDevice, "pyramid"};
}

void VisibilityBuffer::describe(layout::DrawConstants& constants, std::uint32_t first_view) const {
  std::ranges::copy(levels_, std::begin(constants.pyramid_levels));
  constants.size = size;
  constants.pitch = pitchOf(size.x);
  constants.view_pixels = paddedPixels(size);
  constants.pixels = pixels.address() + (view_bytes_ * first_view);
  constants.pyramid = pyramid.address() + (std::uint64_t{levels_.back().w} * first_view * sizeof(float));
}

void VisibilityBuffer::clear(gpu::Commands& commands, std::uint32_t first_view, std::uint32_t views,
                             std::uint32_t rows) {
  commands.use({{&pixels, gpu::kCopyTo}});
  commands.fill(pixels, 0, (view_bytes_ * (views - 1)) + (view_bytes_ / size.y * rows), view_bytes_ * first_view);
}

}  // namespace myr::render
