#pragma once

#include "assets/layout.h"

namespace myr::godot {

/// A layout as ordinary meshes: the finest cut of at most `max_triangles`, or else the coarsest, and coarser cuts as
/// its levels of detail. `for_shadows` shrinks each opaque cut by its error, so that it does not shade the true
/// surface. `by_piece` gives only the breakable member, as a mesh for each of its pieces. `variant` is as in
/// MyrInstanceOptions.
///
/// It is an array with a dictionary for each mesh:
///   members      The index of each member that shows it
///   bones        The bone that each follows, or -1
///   transforms   From the mesh to that bone, or else to the model
///   binds        For a Skin, each with a `bone` and a `pose`; none unless it is skinned and there is a skeleton
///   first_morph  Among the layout's weights, or -1
///   is_breakable Its vertices then have their piece as their bone
///   piece        The one that it is, or -1
///   plant        The `root`, `up`, `height` and `crown_radius` of MyrPlantShape, or nil
///   surfaces     As Surface describes them, each with the `material` that it shows
Variant makeStandIn(const Layout& layout, std::uint32_t variant, std::uint64_t max_triangles, bool for_shadows,
                    bool by_piece);

}  // namespace myr::godot
