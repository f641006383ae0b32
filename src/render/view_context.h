#pragma once

#include <array>
#include <cstdint>

#include "gpu/commands.h"
#include "layout/view.h"
#include "render/scene_buffers.h"
#include "render/view.h"

namespace myr::render {

/// Everything that a pass may use while one view is recorded.
struct ViewContext {
  gpu::Commands* commands = nullptr;
  SceneBuffers* scene = nullptr;
  View* view = nullptr;
  gpu::Buffer* report = nullptr;  ///< A layout::ViewTotals, then requests.
  const ViewSettings* settings = nullptr;
  const layout::ViewConstants* constants = nullptr;
  std::uint32_t tree_depth = 0;  ///< The most of any loaded mesh.

  void dispatchQueue(const gpu::Pipeline& pipeline, std::uint32_t queue) const {
    commands->dispatchIndirect(pipeline, scene->counters, queue * sizeof(layout::Queue));
  }
  void drawQueue(const gpu::Pipeline& pipeline, std::uint32_t queue) const {
    commands->drawIndirect(pipeline, scene->counters, queue * sizeof(layout::Queue));
  }
};

}  // namespace myr::render
