#pragma once

#include "gpu/descriptors.h"
#include "layout/view.h"
#include "render/scene/memory_plan.h"
#include "render/views/triangle_list.h"

namespace myr::render {

/// What a traversal fills as it goes.
struct TraversalBuffers {
  explicit TraversalBuffers(const gpu::Device& device)
      : constants(device, gpu::kSecondBlockOffset + sizeof(layout::DrawConstants), gpu::Memory::kDevice, "constants"),
        counters(device, sizeof(layout::Counters), gpu::Memory::kDevice, "counters") {}

  gpu::Buffer constants;  ///< Barriers for its array of views go by this too.
  gpu::Buffer counters;
};

/// Traversals run one after another, so they all share these. Barriers for the lists go by the scene's scratch.
struct WorkLists {
  WorkLists(const gpu::Device& device, const MemoryPlan& plan)
      : lists(device, plan.workBytes(), gpu::Memory::kDevice, "work lists"),
        triangles(device),
        of_views(device),
        of_casters(device) {}

  gpu::Buffer lists;
  TriangleList triangles;
  TraversalBuffers of_views;
  TraversalBuffers of_casters;
};

}  // namespace myr::render
