#pragma once

#include <cstdint>
#include <vector>

#include "render/views/clip_planes.h"
#include "render/views/draw_settings.h"
#include "render/views/visibility_buffer.h"

namespace myr::render {

/// The cascades of the views of one traversal. They are drawn anew for each, by a traversal of their own.
struct ShadowMaps {
  ShadowMaps(const gpu::Device& device, std::uint32_t size, std::uint32_t most_views);

  [[nodiscard]] std::uint64_t bytes() const { return maps.bytes() + views.size(); }

  VisibilityBuffer maps;  ///< Depth alone. Its pyramids mark where receivers look.
  gpu::Buffer views;      ///< A layout::View for each cascade.
};

/// Fits cascades to a view, tells it of them, and adds them to `casters`, with their planes.
void addCascades(const DrawSettings& settings, const Shot& shot, const ViewShape& shape, layout::View& view,
                 std::vector<layout::View>& casters, ClipPlanes& planes);

}  // namespace myr::render
