#pragma once

#include <span>

#include "builder/drift.h"

namespace myr::builder {

/// Removes vertices along the length of thin parts, within `error`, until `target` triangles are left. Each part keeps
/// its cross-section and its area, and no position in `locked` moves.
Patch straightenStrands(const Patch& thin, std::span<const glm::vec3> locked, std::size_t target, float error,
                        const DriftGauge& drift);

}  // namespace myr::builder
