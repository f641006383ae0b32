#pragma once

#include <myriad/asset.h>

#include "binding/variant.h"

namespace myr::godot {

/// An asset as ordinary meshes: the finest cut of at most `max_triangles`, or else the coarsest, and coarser cuts as
/// its levels of detail. `for_shadows` shrinks each opaque cut by its error, so that it does not shade the true
/// surface.
///
/// It is an array of dictionaries, one for each mesh. Each has `transforms` that place it in the model, and `surfaces`.
/// A surface has a `material`; bytes of `positions`, `normals`, `tangents`, `uvs`, `colors` and `indices`, laid out
/// as ArrayMesh takes them; and `lods`, from errors to more indices.
Variant makeStandIn(const MyrAsset& asset, std::uint64_t max_triangles, bool for_shadows);

}  // namespace myr::godot
