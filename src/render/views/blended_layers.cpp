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

}  // namespace

BlendedLayers::BlendedLayers(const gpu::Device& device, std::uint64_t pixels, std::uint32_t samples)
    : pixels_(static_cast<std::uint32_t>(pixels)),
      deep_capacity_(countDeepNodes(pixels)),
      lists_offset_(sizeof(layout::DeepCounts) +
                    (pixels * std::max(layout::kNearLayers, samples) * sizeof(glm::uvec2))),
      nodes_offset_(lists_offset_ + (pixels * sizeof(layout::DeepList))) {
  const std::uint64_t nodes = 1 + (std::uint64_t{deep_capacity_} * layout::kDeepLevels);
  buffer = {device, nodes_offset_ + (nodes * sizeof(layout::DeepNode)), gpu::Memory::kDevice, "blended layers"};
}

void BlendedLayers::describe(layout::DrawConstants& constants) const {
  constants.layer_pixels = pixels_;
  constants.deep_capacity = deep_capacity_;
  constants.deep_counts = buffer.address();
  constants.layers = buffer.address() + sizeof(layout::DeepCounts);
  constants.deep_lists = buffer.address() + lists_offset_;
  constants.deep_nodes = buffer.address() + nodes_offset_;
}

void BlendedLayers::reset(gpu::Commands& commands, glm::uvec2 size) {
  if (!std::exchange(are_empty, true)) {
    commands.use({{&buffer, gpu::kCopyTo}});
    commands.fill(buffer, 0, nodes_offset_);
  }
  commands.use({{&buffer, gpu::kCopyTo}});
  commands.update(buffer, layout::DeepCounts{.workgroups = {divideRoundingUp(size.x, layout::kShadeTile),
                                                            divideRoundingUp(size.y, layout::kShadeTile), 0}});
}

}  // namespace myr::render
