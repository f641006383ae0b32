// Randomness that depends only on its arguments, so that a demo is the same on every machine.
#pragma once

#include <glm/glm.hpp>

#include "common/random.h"

namespace app::demos {

/// Smooth noise from -1 to 1, with features about a unit apart.
float noise(const glm::vec3& point);

/// The same, at an offset from 0 to 1 within a cell: for scales that a float cannot span.
double noiseInCell(const glm::ivec3& cell, const glm::dvec3& t);

/// Octaves of that, each twice as fine and half as strong as the last.
float fractalNoise(glm::vec3 point, int octaves);

/// From 0 to about 1, with sharp crests. Fine octaves fade in the valleys, as if those had filled with soil:
/// Musgrave's ridged multifractal, from "Texturing and Modeling: A Procedural Approach".
float ridgedNoise(glm::vec2 point, int octaves);

}  // namespace app::demos
