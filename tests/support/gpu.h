#pragma once

#include <gtest/gtest.h>

#include "common/cameras.h"
#include "host/virtual_renderer.h"
#include "support/guarded_device.h"
#include "support/shapes.h"

namespace test {

/// The tier that $MYRIAD_TIER names; the best, without it.
MyrTier chosenTier();
/// On if $MYRIAD_TIER is `meshes`, which is the best tier with mesh shaders.
MyrMeshShaders chosenMeshShaders();

/// The best device, with only the features of that tier, under the validation layers with their synchronisation checks.
/// Any message fails the test.
class GpuTest : public testing::Test {
 protected:
  [[nodiscard]] bool isMobile() const {
    return app::get<MyrDeviceNeeds>(myrGetDeviceNeeds, &device.vulkan()).tier == MYR_TIER_MOBILE;
  }

  GuardedDevice& device = sharedDevice(chosenTier(), chosenMeshShaders());
};

/// A renderer with one view and its target. The budget defaults to 32 MiB.
struct Studio {
  Studio(const app::Device& device, glm::uvec2 size, MyrRendererDesc desc = {});
  /// Also adds the scene of `built`.
  Studio(const app::Device& device, glm::uvec2 size, const Built& built, MyrRendererDesc desc = {});

  /// Draws one frame, with whatever is resident.
  app::Picture frame(const MyrCamera& camera);
  /// Draws once streaming has settled.
  app::Picture settled(const MyrCamera& camera);

  app::Target target;
  app::VirtualRenderer renderer;
  MyrAssetId asset{};
  app::FrameStats stats;  ///< Of the latest picture.
};

app::Picture drawReference(const app::Device& device, glm::uvec2 size, const MyrSource* source, const MyrCamera& camera,
                           const app::Look& look = {});

/// Looks down -Z at the square from -1 to 1, which fills its height.
MyrCamera frontCamera();
/// That square, facing the camera, with UVs from 0 to 1 across and down.
Mesh makePanel(std::uint32_t cells, std::uint32_t material);
/// The pixel that shows a point of it.
glm::ivec3 colorAt(const app::Picture& picture, const glm::vec2& point);
testing::AssertionResult isAbout(const glm::ivec3& color, const glm::ivec3& wanted, int tolerance = 2);

/// With a field of view of one radian, and a near plane at a centimetre.
MyrCamera cameraAt(const glm::dvec3& eye, const glm::dvec3& target = glm::dvec3(0.0));

std::size_t countDrawn(const app::Picture& picture);
/// Pixels whose depths differ by more than this share; drawn and empty always differ.
std::size_t countDifferent(const app::Picture& a, const app::Picture& b, float tolerance);
/// Pixels that `picture` lacks, or has further away by more than `slack` metres than `truth` has anything within
/// `margin` pixels. Pixels within that margin of the truth's silhouette do not count.
std::size_t countHoles(const app::Picture& truth, const app::Picture& picture, int margin, float slack);
/// Pixels that `picture` has nearer by more than `slack` metres than `truth` has anything within `margin` pixels.
std::size_t countStrays(const app::Picture& truth, const app::Picture& picture, int margin, float slack);
/// Over the channels of the pixels that either drew, from 0 to 255.
double meanColorDifference(const app::Picture& a, const app::Picture& b);

}  // namespace test
