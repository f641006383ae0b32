#include "cameras.h"

#include "common/cameras.h"
#include "common/failure.h"

namespace app::python {
namespace {

glm::mat4 projectionOf(const glm::dmat3& intrinsics, glm::uvec2 size, double near_plane) {
  // In pixels. Past this, floats cannot tell one pixel's ray from the next.
  constexpr double kLargest = 1.0e7;
  constexpr double kTolerance = 1.0e-6;
  for (int i = 0; i < 3; ++i) {
    if (!glm::all(glm::lessThan(glm::abs(intrinsics[i]), glm::dvec3(kLargest))))
      throw UsageError("it is not finite, or is past {:g} pixels", kLargest);
  }
  const glm::dvec2 focal_lengths(intrinsics[0].x, intrinsics[1].y);
  if (glm::distance(glm::transpose(intrinsics)[2], glm::dvec3(0.0, 0.0, 1.0)) > kTolerance)
    throw UsageError("its last row is not 0, 0, 1; is it transposed?");
  if (std::min(focal_lengths.x, focal_lengths.y) < 1.0 / kLargest)
    throw UsageError("its focal lengths must be positive");
  if (std::abs(intrinsics[1].x) + std::abs(intrinsics[0].y) > kTolerance * focal_lengths.x)
    throw UsageError("it has skew, which cannot be drawn");
  return pinholeProjection(focal_lengths, glm::dvec2(intrinsics[2]) + 0.5, size, near_plane);
}

}  // namespace

CameraBatch::CameraBatch(std::span<const double> poses, std::span<const double> intrinsics,
                         std::span<const std::uint32_t> worlds, glm::uvec2 size, double near_plane, bool is_opengl)
    : size_(size), projections_(worlds.size()), cameras_(worlds.size()) {
  if (worlds.empty() || poses.size() != 16 * worlds.size() || intrinsics.size() != 9 * worlds.size())
    throw UsageError("there must be a pose, intrinsics and a world for each of one or more cameras");
  const double flip = is_opengl ? 1.0 : -1.0;
  for (std::size_t i = 0; i < worlds.size(); ++i) {
    const char* name = "world_from_camera";
    try {
      const glm::dmat4 pose = matrixAt<4>(poses, i);
      cameras_[i] = cameraFromPose({pose[0], flip * pose[1], flip * pose[2], pose[3]});
      name = "intrinsics";
      projections_[i] = projectionOf(matrixAt<3>(intrinsics, i), size, near_plane);
    } catch (const UsageError& error) {
      throw UsageError("{}[{}]: {}", name, i, error.what());
    }
    cameras_[i].projection = &projections_[i][0].x;
    cameras_[i].world = worlds[i];
  }
}

}  // namespace app::python
