#include "render/view.h"

#include <algorithm>
#include <utility>

#include "core/error.h"

namespace myr::render {
namespace {

/// The compute rasteriser's guard band has to lie outside the view.
constexpr std::uint32_t kMaxSide = 16384;

}  // namespace

View::View(const gpu::Device& device, glm::uvec2 view_size) : size(view_size) {
  const VkPhysicalDeviceLimits& limits = device.properties.limits;
  const std::uint32_t most = std::min({kMaxSide, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
  checkArgument(size.x >= 1 && size.y >= 1 && size.x <= most && size.y <= most,
                "a view cannot be {}x{}: each side must be from 1 to {}", size.x, size.y, most);

  std::uint32_t texels = 0;
  for (std::uint32_t level = 0; level < layout::kPyramidLevels; ++level) {
    const glm::uvec2 extent = ((size - 1U) >> (level + layout::kPyramidBaseShift)) + 1U;
    pyramid_levels[level] = {extent, std::exchange(texels, texels + (extent.x * extent.y)), 0};
  }
  pixels = gpu::Buffer(device, std::uint64_t{pitch()} * size.y * sizeof(std::uint64_t), gpu::Memory::kDevice,
                       "visibility buffer");
  pyramid = gpu::Buffer(device, std::uint64_t{texels} * sizeof(float), gpu::Memory::kDevice, "depth pyramid");
}

}  // namespace myr::render
