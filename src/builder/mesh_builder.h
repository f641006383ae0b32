#pragma once

#include <optional>

#include "builder/levels.h"
#include "builder/proxy/budget.h"

namespace myr::builder {

/// What a mesh is built within.
struct MeshJob {
  const Source* source = nullptr;
  std::uint32_t index = 0;                ///< Of the mesh there.
  std::span<const Thumbnail> thumbnails;  ///< For each image there.
  proxy::Setting setting;
  TrianglesDone done;
  WarningSink warn;
};

/// Builds the hierarchy and the pages of a mesh that has at least one triangle. It leaves the name, the count of source
/// triangles and any impostor to the caller.
format::BuiltMesh buildMesh(const MeshJob& job, QuantizedMesh mesh, const std::optional<format::Plant>& plant);

/// The same for a mesh that neither deforms nor is a plant, in far less memory, and with more for threads to share. Its
/// first levels are built in blocks of about `block_triangles`. Returns nothing if the grid collapses every triangle.
std::optional<format::BuiltMesh> buildMeshInBlocks(const MeshJob& job, const Quantizer& quantizer,
                                                   std::size_t block_triangles);

}  // namespace myr::builder
