#pragma once

#include "builder/deformation_table.h"

namespace myr::builder {

/// Replaces pairs of like thin parts that are within `error` of each other by one, which covers what both did, until
/// `target` triangles are left.
Patch mergeMembers(const Patch& thin, std::size_t target, float error, const DeformationTable& deformations);

}  // namespace myr::builder
