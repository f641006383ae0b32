#pragma once

#include <cstdint>

#include "render/views/traversal.h"

namespace myr::render {

/// The draws that run the host's own shaders, one for each. In the forward pipeline those are all its materials. In the
/// deferred one, and in shadows, they are only those that cut out or move vertices.
class HostDraws {
 public:
  HostDraws(gpu::Pipelines& pipelines, const ViewKind& kind);

  void compile(HostShader& shader) const;
  /// For the forward pipeline: the first comes before its attachments are bound, and the second while they are. That
  /// returns how many draws it recorded, as the third does.
  void sortForward(const Traversal& traversal, std::uint32_t phase) const;
  [[nodiscard]] std::uint32_t drawForward(const Traversal& traversal, std::uint32_t phase) const;
  /// Draws the shaped clusters of both phases into the visibility buffer, once all else is there.
  [[nodiscard]] std::uint32_t drawShaped(const Traversal& traversal) const;

 private:
  void sort(const Traversal& traversal, std::uint32_t phase) const;
  /// Null if this kind of view does not draw with it.
  VkPipeline pipelineOf(HostShader& shader) const;
  [[nodiscard]] std::uint32_t draw(const Traversal& traversal, const layout::PassArguments& arguments,
                                   std::uint32_t queue_phase) const;

  ViewKind kind_;
  VkPipeline sort_ = VK_NULL_HANDLE;  ///< Null if it draws with none.
};

}  // namespace myr::render
