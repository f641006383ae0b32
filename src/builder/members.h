#pragma once

#include <span>
#include <vector>

#include "builder/deformation_table.h"

namespace myr::builder {

/// For each triangle, the number of one that is in the same piece.
std::vector<std::uint32_t> joinPieces(const Patch& patch, const DeformationTable& deformations);

/// Marks the triangles of small pieces that touch a like one within `error`, as tiles, boards and bricks do. Returns
/// nothing unless they are most of the patch. A rib is not loose, nor is a piece with a position in `locked`.
std::vector<bool> findLooseSurface(const Patch& patch, std::span<const std::uint32_t> pieces,
                                   std::span<const glm::vec3> locked, float error,
                                   const DeformationTable& deformations);

/// Whether pieces, as joinPieces gives them, are on average too simple to lose triangles and keep their shape.
bool hasSmallPieces(std::span<const std::uint32_t> pieces);

/// Replaces pairs of like thin parts that are within `error` of each other by one, which covers what both did, until
/// `target` triangles are left.
Patch mergeMembers(const Patch& thin, std::size_t target, float error, const DeformationTable& deformations);

}  // namespace myr::builder
