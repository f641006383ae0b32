// Many copies of a model. `copies` are the bytes of a MultiMesh's buffer that has only transforms.
#pragma once

#include "binding/variant.h"

namespace myr::godot {

Box encloseCopies(const Variant& copies, const Box& model);

/// Godot culls a MultiMesh as a whole, and picks one level of detail for it. So this parts the showings of a mesh into
/// batches of neighbours, of at most `batch_size`. There is one for each copy and, within that, each of `placements`.
///
/// It is a dictionary. `slots` has bytes of two integers for each showing: its batch, and its place in that. Each of
/// `batches` has the bytes of a `buffer`, whose custom data is zero; the largest `scale` in it; and a `transform` that
/// its own are relative to.
Variant makeBatches(const Variant& copies, const Variant& placements, std::size_t batch_size, bool has_custom_data);

}  // namespace myr::godot
