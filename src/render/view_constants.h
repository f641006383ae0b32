#pragma once

#include "render/view_context.h"
#include "scene/change_list.h"

namespace myr::render {

/// Fills in a context's constants from the rest of it. Those of a view's cascades come from the view's.
void setConstants(ViewContext& context, std::uint32_t features, std::uint32_t instance_count,
                  const scene::Changes& changes);
void setCascadeConstants(ViewContext& casters, ViewContext& view, const Cascades& cascades);

}  // namespace myr::render
