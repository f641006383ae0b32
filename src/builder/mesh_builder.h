#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "builder/quantize.h"
#include "builder/skeleton.h"
#include "format/asset_writer.h"

namespace myr::builder {

/// Told, from any thread, of each batch of triangles that is finished. A mesh finishes about twice its own count.
using TrianglesDone = std::function<void(std::size_t)>;

/// Builds the hierarchy and the pages of a mesh that has at least one triangle. It leaves the name and the count of
/// source triangles to the caller.
format::BuiltMesh buildMesh(const QuantizedMesh& mesh, const Skeleton& skeleton, std::span<const Material> materials,
                            const TrianglesDone& done, const WarningSink& warn);

}  // namespace myr::builder
