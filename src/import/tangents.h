#pragma once

#include <span>

#include "core/source.h"

namespace myr::import {

/// Gives a tangent to every corner whose vertex has none or a zero one: MikkTSpace's where a normal map needs it, and
/// any elsewhere. A vertex is copied for each side of a mirror. A mesh with no tangents and no need of any is left so.
/// Returns whether it made any.
bool fillMissingTangents(TriangleMesh& mesh, std::span<const Material> materials);

}  // namespace myr::import
