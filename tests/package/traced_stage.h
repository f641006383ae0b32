// What the deferred and forward examples should draw when their model is a ball, found by tracing rays against
// spheres and boxes. It shares no code with them, or with the library.
#pragma once

#include <glm/glm.hpp>

namespace test {

/// The linear light at a point of the picture, in pixels from its top left.
glm::dvec3 traceDeferred(const glm::dvec2& pixel);
glm::dvec3 traceForward(const glm::dvec2& pixel);

}  // namespace test
