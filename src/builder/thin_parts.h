// Finds what is too thin for an error to say anything about: a wire is within a pixel of nothing at all.
#pragma once

#include <span>
#include <vector>

#include "builder/deformation_table.h"

namespace myr::builder {

/// For each triangle of a welded patch, whether it belongs to a part that is narrower than about `error`, and shows
/// against something else. It is empty if such parts would not be missed.
std::vector<bool> findThinParts(const Patch& patch, float error, const DeformationTable& deformations);

/// False if thin parts of this area can go at `error`, from a patch of `whole` area.
bool wouldBeMissed(float area, float whole, float error);

/// The least error at which they can go from a large patch.
float errorToLose(float area);

}  // namespace myr::builder
