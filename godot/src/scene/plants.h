#pragma once

#include "scene/scene.h"

namespace myr::godot {

/// `step` has the `seconds`, `wind` and `gusts` of MyrPlantStep. Each of its `colliders` is an array: an id, both ends,
/// how far each has moved, a radius, a force, and whether it is a blast.
void stepPlants(Scene& scene, const Variant& step);

/// An array of the plants that have broken since the last call. Each is as Scene describes an instance, with the
/// `position`, `direction` and `collider` of MyrPlantEvent, whether it `topples`, and the `seconds` since.
Variant takeBreaks(Scene& scene);

}  // namespace myr::godot
