// The ways that `bench` drives a stage. Those with a moving camera keep to 60 frames a second, as a game would, so that
// streaming gets the time that it would have.
#pragma once

#include <vector>

#include "cli/stage.h"

namespace app::cli {

using Frames = std::vector<FrameStats>;

/// From a settled, still camera. The first `moving` instances move in each frame. In all runs, any animation
/// plays.
Frames runStill(Stage& stage, const MyrCamera& camera, std::uint32_t count, std::uint32_t moving);

/// Circles a vertical axis through the point ahead at the view's median depth, from a settled start. Half way, it
/// passes through `camera`.
Frames runOrbit(Stage& stage, const MyrCamera& camera, std::uint32_t count, double radians_a_second);

/// The picture as such an orbit passes through `camera`, with whatever has arrived by then. No animation plays.
Picture drawInPassing(Stage& stage, const MyrCamera& camera, std::uint32_t count, double radians_a_second);

/// Through all of the scene's cameras, from a settled start.
Frames runPath(Stage& stage, std::uint32_t count);

/// Cuts to each of the scene's cameras in turn, and returns the frames that each took until its view had settled,
/// and its textures were sharp.
std::vector<std::uint32_t> runCuts(Stage& stage);

}  // namespace app::cli
