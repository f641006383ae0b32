#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/math.h"

namespace myr::import::fbx {

/// The values of RotationOrder: XYZ, XZY, YZX, YXZ, ZXY, ZYX, and "spheric" XYZ. The first axis turns first.
constexpr std::size_t kRotationOrders = 7;

/// `degrees` are about X, Y and Z, whatever the order.
glm::dquat fromEuler(const glm::dvec3& degrees, std::size_t order = 0);
/// Of all the angles that give the rotation, those that are nearest to `hint`.
glm::dvec3 toEuler(const glm::dquat& rotation, std::size_t order, const glm::dvec3& hint);

/// With w last, as nodes and tracks have it.
inline glm::dvec4 componentsOf(const glm::dquat& rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }

}  // namespace myr::import::fbx
