#pragma once

#include <cstdint>

#include "gpu/commands.h"
#include "layout/view.h"

namespace myr::render {

/// A traversal's memory for layout/layers.h: its counts, then its planes, its lists and their nodes.
class BlendedLayers {
 public:
  BlendedLayers() = default;
  /// `pixels` has the padding of rows. There are planes enough for a colour of each of `samples`.
  BlendedLayers(const gpu::Device& device, std::uint64_t pixels, std::uint32_t samples);

  void describe(layout::DrawConstants& constants) const;
  /// Readies it for the fragments of views of this size.
  void reset(gpu::Commands& commands, glm::uvec2 size);

  gpu::Buffer buffer;
  bool are_empty = false;  ///< Composing a picture leaves them so.

 private:
  std::uint32_t pixels_ = 0;
  std::uint32_t deep_capacity_ = 0;
  std::uint64_t lists_offset_ = 0;
  std::uint64_t nodes_offset_ = 0;
};

}  // namespace myr::render
