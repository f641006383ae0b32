#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "builder/quantize.h"
#include "builder/skeleton.h"
#include "format/asset_writer.h"

namespace myr::builder {

/// Told, from any thread, of each batch of triangles that is finished. A mesh finishes about twice its own count.
using TrianglesDone = std::function<void(std::size_t)>;

/// Builds the hierarchy and the pages of a mesh that has at least one triangle. It leaves the name and the count of
/// source triangles, and any impostor, to the caller. `source` is read for its materials and images.
format::BuiltMesh buildMesh(const QuantizedMesh& mesh, const Skeleton& skeleton,
                            const std::optional<format::Plant>& plant, const Source& source, const TrianglesDone& done,
                            const WarningSink& warn);

}  // namespace myr::builder
