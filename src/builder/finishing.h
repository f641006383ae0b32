// The last step for a simplified group: its thin parts and its skirts go into its clusters.
#pragma once

#include <span>
#include <vector>

#include "builder/attempt.h"

namespace myr::builder {

/// `border`, and the points at which the two parts of a patch meet.
std::vector<glm::vec3> withSharedPoints(std::span<const glm::vec3> border, const Patch& broad, const Patch& thin);

/// Gives an attempt at `group` its skirts, and any thin parts that were simplified apart from that group.
void finish(Attempt& attempt, const GroupInput& group, const MeshTraits& mesh, Patch thin = {});

/// The same for an attempt whose own thin parts have `kept` this share of their coverage, and are widened to make up
/// the rest. Returns whether it has any.
bool widenAndFinish(Attempt& attempt, const GroupInput& group, const MeshTraits& mesh, float kept);

}  // namespace myr::builder
