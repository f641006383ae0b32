#include "render/views/blended_layers.h"

#include <algorithm>
#include <utility>

#include "core/math.h"

namespace myr::render {
namespace {

/// Each level has a node for every few pixels. A small view gets more, since there they cost little.
std::uint32_t countDeepNodes(std::uint64_t pixels) {
  constexpr std::uint64_t kPixelsForEachNode = 8;
  constexpr std::uint64_t kLeastNodes = 1U << 18U;
  constexpr std::uint64_t kMostNodesOfAPixel = 256;
  return static_cast<std::uint32_t>(
      std::max(pixels / kPixelsForEachNode, std::min(kLeastNodes, pixels * kMostNodesOfAPixel)));
}

/// As firstNodeOf in deep_layers.glsl lays them out.
std::uint64_t countAllNodes(std::uint64_t pixels, bool fits_shaped) {
  return 1 + (std::uint64_t{countDeepNodes(pixels)} * layout::kDeepLevels) + (fits_shaped ? 2 * pixels : 0);
}

}  // namespace

BlendedLayers::BlendedLayers(const gpu::Device& device, std::uint64_t pixels, std::uint64_t tiles,
                             std::uint32_t samples, bool fits_shaped)
    : fits_shaped_(fits_shaped),
      pixels_(static_cast<std::uint32_t>(pixels)),
      deep_capacity_(countDeepNodes(pixels)),
      planes_offset_(sizeof(layout::DeepCounts) + ((tiles + 3) / 4 * sizeof(glm::uvec4))),
      lists_offset_(planes_offset_ + (pixels * std::max(layout::kNearLayers, samples) * sizeof(glm::uvec2))),
      nodes_offset_(lists_offset_ + (pixels * sizeof(layout::DeepList))),
      tiles_offset_(nodes_offset_ + (countAllNodes(pixels, fits_shaped) * sizeof(layout::DeepNode))) {
  buffer = {device, tiles_offset_ + (tiles * sizeof(std::uint32_t)), gpu::Memory::kDevice, "blended layers"};
}

void BlendedLayers::describe(layout::DrawConstants& constants) const {
  constants.layer_pixels = pixels_;
  constants.deep_capacity = deep_capacity_;
  constants.deep_counts = buffer.address();
  constants.blended_marks = buffer.address() + sizeof(layout::DeepCounts);
  constants.layers = buffer.address() + planes_offset_;
  constants.deep_lists = buffer.address() + lists_offset_;
  constants.deep_nodes = buffer.address() + nodes_offset_;
  constants.blended_tiles = buffer.address() + tiles_offset_;
}

void BlendedLayers::reset(gpu::Commands& commands) {
  const std::uint64_t end = std::exchange(are_empty_, true) ? planes_offset_ : nodes_offset_;
  commands.use({{&buffer, gpu::kCopyTo}});
  commands.update(buffer, layout::DeepCounts{.workgroups = {1, 0, 1}, .if_shared = {1, 0, 0}, .tile_vertices = 6});
  commands.fill(buffer, 0, end - sizeof(layout::DeepCounts), sizeof(layout::DeepCounts));
}

}  // namespace myr::render
