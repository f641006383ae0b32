// Measures popping: how much a picture changes from one frame to the next, as the camera backs away.
#pragma once

#include <vector>

#include "common/contents.h"
#include "host/renderer.h"
#include "host/target.h"

namespace app {

/// From `start`'s direction. The scene's box fills the view's height at first, or its width if it reaches that sooner;
/// each camera is half a per cent further away; and the last is the first to see it no taller than `least_pixels`.
std::vector<MyrCamera> planDolly(const Contents& contents, const MyrCamera& start, glm::uvec2 size,
                                 double least_pixels);

/// For each step, the mean difference over all channels and pixels, from 0 to 255. Only the first frame waits for
/// streaming.
std::vector<double> measureSteps(Renderer& renderer, const Target& target, const std::vector<MyrCamera>& cameras);

}  // namespace app
