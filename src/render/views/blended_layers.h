#pragma once

#include <cstdint>

#include "gpu/commands.h"
#include "layout/view.h"

namespace myr::render {

/// A traversal's memory for layout/layers.h: its counts, the marks of its tiles, its planes, its lists, their nodes,
/// and its list of tiles.
class BlendedLayers {
 public:
  BlendedLayers() = default;
  /// `pixels` has the padding of rows. There are planes enough for a colour of each of `samples`.
  BlendedLayers(const gpu::Device& device, std::uint64_t pixels, std::uint64_t tiles, std::uint32_t samples,
                bool fits_shaped);

  /// Whether it has the further nodes that a scene with shaping shaders needs.
  [[nodiscard]] bool fitsShaped() const { return fits_shaped_; }
  void describe(layout::DrawConstants& constants) const;
  /// Readies it for a traversal's fragments.
  void reset(gpu::Commands& commands);
  /// Workgroups that share the tiles which have any.
  void dispatchTiles(gpu::Commands& commands, VkPipeline pipeline) const {
    commands.dispatchIndirect(pipeline, buffer, 0);
  }

  gpu::Buffer buffer;

 private:
  bool are_empty_ = false;  ///< Composing leaves them so.
  bool fits_shaped_ = false;
  std::uint32_t pixels_ = 0;
  std::uint32_t deep_capacity_ = 0;
  std::uint64_t planes_offset_ = 0;
  std::uint64_t lists_offset_ = 0;
  std::uint64_t nodes_offset_ = 0;
  std::uint64_t tiles_offset_ = 0;
};

}  // namespace myr::render
