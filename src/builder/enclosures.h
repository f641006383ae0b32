// Finds the parts that lie inside a hull, such as the works of a machine.
#pragma once

#include <span>
#include <vector>

#include "builder/scene_rays.h"
#include "builder/survey.h"

namespace myr::builder {

/// For each Sheet::piece of one mesh: about how wide the opaque hull is that it lies inside, in the mesh's units, or 0
/// if it does not. An open or two-sided hull counts as wider than it is. It may be empty if none does.
std::vector<float> measureEnclosures(const Source& source, std::span<const Survey> surveys, const SceneRays& rays,
                                     std::uint32_t mesh);

}  // namespace myr::builder
