#pragma once

#include <glm/glm.hpp>

#include "host/descriptors.h"

namespace app {

/// The buffers of layers.glsl. Sorting triangles would put some pixels' layers out of order, so each sample sorts its
/// own. Where a picture has more than fit, it is blended a band of rows at a time.
class ReferenceLayers {
 public:
  /// `size` is in samples, and zero if nothing blends.
  ReferenceLayers(const Device& device, glm::uvec2 size);

  /// To the frame's set.
  void bind(const DescriptorSets& set) const;
  /// Call these two before and after the fragments of a band are drawn.
  void clear(VkCommandBuffer commands) const;
  void count(VkCommandBuffer commands) const;
  /// Whether the last band that the GPU has finished had more fragments than fit.
  [[nodiscard]] bool overflowed() const;

 private:
  std::size_t capacity_;
  Buffer lists_;
  Buffer layers_;
  Buffer count_;
};

}  // namespace app
