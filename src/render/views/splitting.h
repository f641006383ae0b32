// The views of a traversal share its lists. If their work did not fit, all would be drawn coarser; so a batch is split
// first. What would lose an instance is known ahead. How full the lists get is not, so that goes by the last draw, with
// room to spare.
#pragma once

#include <cstdint>

#include "render/scene/memory_plan.h"
#include "render/views/view.h"

namespace myr::render {

/// How many of a draw's views one traversal should take. `instance_count` is the scene's, and `instances_per_view` the
/// most that a view may see.
std::uint32_t viewsAtOnce(const View& view, const ViewKind& kind, const DrawSettings& settings, const MemoryPlan& plan,
                          std::uint32_t instance_count, std::uint32_t instances_per_view);

/// What a traversal of so many views, with this layout::Totals::load, says of how many fit.
double viewsThatFit(std::uint32_t views, float load);

}  // namespace myr::render
