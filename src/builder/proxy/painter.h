// Gives the faces of a proxy the materials, normals, colours and UVs of what they stand for.
#pragma once

#include <array>
#include <span>

#include "builder/proxy/likeness.h"

namespace myr::builder::proxy {

/// The corners of one face. They are its own, since its neighbours may be on other charts.
using Face = std::array<Vertex, 3>;

/// That of a face as it is, for a start.
Finish finishOf(const Face& face, const Outside& outside);

/// Makes a finish the mean of `matches`, if there are any.
void refinish(Finish& finish, std::span<const Likeness::Match> matches, const Subject& subject);

/// Fits all but the positions of a face to `matches`, if there are any. It keeps the sides that it is seen from.
void paint(Face& face, std::span<const Likeness::Match> matches, const Outside& outside);

/// Welds faces. Those that meet share a vertex where that changes little.
Patch joinFaces(std::span<const Face> faces);

}  // namespace myr::builder::proxy
