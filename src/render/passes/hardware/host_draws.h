#pragma once

#include <cstdint>

#include "render/views/traversal.h"

namespace myr::render {

/// The draws that run the host's own shaders. In the forward pipeline those are all its materials. In the deferred one,
/// and in shadows, they are only those that cut out or move vertices.
class HostDraws {
 public:
  explicit HostDraws(const ViewKind& kind) : kind_(kind) {}

  void compile(HostShader& shader) const;
  /// For the forward pipeline, while its attachments are bound. Returns how many draws it recorded.
  [[nodiscard]] std::uint32_t drawForward(const Traversal& traversal, std::uint32_t phase) const;
  /// Draws the shaped clusters of both phases into the visibility buffer, once all else is there. Returns the same.
  [[nodiscard]] std::uint32_t drawShaped(const Traversal& traversal) const;

 private:
  /// Null if this kind of view does not draw with it.
  VkPipeline pipelineOf(HostShader& shader) const;
  [[nodiscard]] std::uint32_t draw(const Traversal& traversal, layout::PassArguments arguments) const;

  ViewKind kind_;
};

}  // namespace myr::render
