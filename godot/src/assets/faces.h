#pragma once

#include <span>

#include "assets/layout.h"

namespace myr::godot {

/// A layout as bare triangles in the model's space, within `max_error` of its source as the file's nodes stand. Of the
/// breakable member, it has the pieces whose byte in `hidden` is 0; with `only_pieces`, it has no other member.
///
/// It is a dictionary with bytes of `corners`, three to a triangle, and of each triangle's `materials` and `pieces`.
Variant makeFaces(const Layout& layout, double max_error, std::span<const std::uint8_t> hidden, bool only_pieces);

}  // namespace myr::godot
