// Ways to make a MyrCamera. Each sets every field, so nothing is left to a default.
#pragma once

#include <myriad/renderer.h>

#include <string>

#include "common/contents.h"

namespace app {

MyrCamera lookAt(const glm::dvec3& eye, const glm::dvec3& target, double vertical_fov, double near_plane);

/// Looks from `eye` with a near plane that suits the scene's size.
MyrCamera lookAtScene(const Contents& contents, const glm::dvec3& eye, const glm::dvec3& target, double vertical_fov);

/// Fits the whole scene into the view, from the front, a little to the right and above. With `all_round`, it still fits
/// once the camera has circled it by any angle.
MyrCamera frameScene(const Contents& contents, double vertical_fov, glm::uvec2 size, bool all_round = false);

/// Turned about the upright line through `center`, anticlockwise from above.
MyrCamera circled(MyrCamera camera, const glm::dvec3& center, double angle);

/// One that looks down the pose's -Z, with +Y up, and has no lens yet. Fails unless the pose is finite and rigid.
MyrCamera cameraFromPose(const glm::dmat4& world_from_camera);

/// For MyrCamera.projection. All is in pixels, and `center` is from the top left corner of the picture.
glm::mat4 pinholeProjection(const glm::dvec2& focal_lengths, const glm::dvec2& center, glm::uvec2 size,
                            double near_plane);

/// The camera of one of `contents.cameras`.
MyrCamera cameraOf(const Contents& contents, const MyrNode& node);

/// For each of `contents.cameras`: its node's name, or else its lens's, or else its number.
std::vector<std::string> cameraNames(const Contents& contents);

/// Finds a camera by its node's name, its lens's name, or its number. The error lists those that exist.
MyrCamera findCamera(const Contents& contents, const std::string& name);

/// A smooth flight through all of the scene's cameras in turn, as `along` goes from 0 to 1. There must be one.
MyrCamera flyThrough(const Contents& contents, double along);

}  // namespace app
