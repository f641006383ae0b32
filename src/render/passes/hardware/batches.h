// The draws of batches; see layout/work.h.
#pragma once

#include <cstdint>

#include "render/views/traversal.h"

namespace myr::render {

/// Draws what the phase of `arguments` has for the pipeline with that number, and returns how many draws that took.
std::uint32_t drawBatches(const Traversal& traversal, VkPipeline pipeline, std::uint32_t number,
                          layout::PassArguments arguments);

}  // namespace myr::render
