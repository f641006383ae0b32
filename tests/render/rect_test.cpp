// Views that draw into a rectangle of the host's images, at a size that changes.
#include <glm/gtc/matrix_transform.hpp>

#include "support/yard.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kLargest{80, 60};

template <typename Pixel>
std::vector<Pixel> cropped(const std::vector<Pixel>& pixels, const MyrRect& rect) {
  std::vector<Pixel> part;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if ((i % kLargest.x) - rect.x < rect.width && (i / kLargest.x) - rect.y < rect.height) part.push_back(pixels[i]);
  }
  return part;
}

Frame cropped(const Frame& frame, const MyrRect& rect) {
  return {.color = cropped(frame.color, rect),
          .light = cropped(frame.light, rect),
          .depth = cropped(frame.depth, rect),
          .host_depth = cropped(frame.host_depth, rect),
          .normal = cropped(frame.normal, rect),
          .ids = cropped(frame.ids, rect)};
}

class Rects : public GpuTest {
 protected:
  Rects() {
    gallery.add(kGround, placedAt({0.0, -1.0, 0.0}, 20.0), {.user_data = 1});
    for (std::uint32_t i = 0; i < 8; ++i)
      gallery.add(1 + (i % 4), placedAt({(0.9 * i) - 3.0, 0.0, 1.0 - (i % 3)}), {.user_data = 2 + i});
  }

  Built built = buildYard();
  Gallery gallery{device.vulkan(), built};
  MyrRenderer* renderer = gallery.renderer.get();
  MyrCamera camera = cameraAt({1.0, 2.0, 6.0});
};

class KindsOfRects : public Rects, public testing::WithParamInterface<MyrViewDesc> {};

TEST_P(KindsOfRects, EqualAViewOfTheirSizeFromTheFirstFrameAndLeaveTheRestAlone) {
  MyrViewDesc shape = GetParam();
  std::tie(shape.width, shape.height) = std::pair(kLargest.x, kLargest.y);
  const Wall wall(device, renderer, shape);
  wall.settle({&camera, 1});
  for (const MyrRect rect : {MyrRect{7, 30, 41, 29}, MyrRect{50, 3, 30, 57}, MyrRect{0, 0, 79, 60}}) {
    std::tie(shape.width, shape.height) = std::pair(rect.width, rect.height);
    const Wall exact(device, renderer, shape);
    exact.settle({&camera, 1});
    const Frame before = wall.read().front();
    wall.draw({&camera, 1}, {.rect = rect});
    const Frame after = wall.read().front();
    expectSameFrame(cropped(after, rect), exact.read().front(), shape.samples > 1);
    for (std::size_t i = 0; i < after.depth.size(); ++i) {
      if ((i % kLargest.x) - rect.x < rect.width && (i / kLargest.x) - rect.y < rect.height) continue;
      ASSERT_EQ(after.depth[i], before.depth[i]) << i;
      ASSERT_TRUE(after.host_depth.empty() ? after.light[i] == before.light[i] : after.host_depth[i] == 0.0F) << i;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    , KindsOfRects,
    testing::Values(MyrViewDesc{.shadow_size = 128}, MyrViewDesc{.pipeline = MYR_PIPELINE_FORWARD, .samples = 4},
                    MyrViewDesc{.output = MYR_OUTPUT_GBUFFER, .depth_format = VK_FORMAT_D32_SFLOAT},
                    MyrViewDesc{.pipeline = MYR_PIPELINE_FORWARD,
                                .output = MYR_OUTPUT_ATTACHMENTS,
                                .depth_format = VK_FORMAT_D32_SFLOAT,
                                .color_format = VK_FORMAT_R32G32B32A32_SFLOAT}));

TEST_F(Rects, KeepTheirHistoryAndSeeNoMotionInAChangeOfSize) {
  const Wall wall(device, renderer, {.width = kLargest.x, .height = kLargest.y, .temporal_antialiasing = true}, true);
  const MyrRect half{11, 5, kLargest.x / 2, kLargest.y / 2};
  wall.settle({&camera, 1}, {.pixel_error = 0.25F});
  const Frame large = wall.read().front();
  wall.draw({&camera, 1}, {.pixel_error = 0.25F, .rect = half});
  const Frame kept = cropped(wall.read().front(), half);
  for (const glm::vec4& moved : cropped(wall.read().front().motion, half)) ASSERT_LT(glm::length(moved), 0.01F);
  const Wall other(device, renderer, {.width = kLargest.x, .height = kLargest.y, .temporal_antialiasing = true}, true);
  other.draw({&camera, 1}, {.pixel_error = 0.25F, .rect = half});
  const Frame fresh = cropped(other.read().front(), half);

  // A pixel of half the size has the mean of four for its past.
  Frame means;
  for (std::size_t i = 0; i < kept.light.size(); ++i) {
    const std::size_t first = (2 * (i / half.width) * kLargest.x) + (2 * (i % half.width));
    means.light.push_back((large.light[first] + large.light[first + 1] + large.light[first + kLargest.x] +
                           large.light[first + kLargest.x + 1]) /
                          4.0F);
  }
  const auto distanceToMeans = [&](const Frame& frame) {
    float sum = 0.0F;
    for (std::size_t i = 0; i < means.light.size(); ++i) sum += glm::distance(frame.light[i], means.light[i]);
    return sum;
  };
  EXPECT_GT(countOtherLight(fresh, means), 100U);
  EXPECT_LT(distanceToMeans(kept), distanceToMeans(fresh) / 2.0F);
}

TEST_F(Rects, AreRefusedOutsideTheirImagesOrPastTheirView) {
  const Wall wall(device, renderer, {.width = kLargest.x, .height = kLargest.y});
  const auto refusalOf = [&](const MyrDrawDesc& desc) {
    try {
      wall.draw({&camera, 1}, desc);
    } catch (const app::Failure& failure) {
      return std::string(failure.what());
    }
    return std::string();
  };
  EXPECT_TRUE(mentions(refusalOf({.rect = {1, 0}}), {"(81, 60)", "80x60", "target_size"}));
  EXPECT_TRUE(mentions(refusalOf({.rect = {~0U, 0, 2, 2}}), {"target_size"}));
  EXPECT_TRUE(mentions(refusalOf({.rect = {0, 0, 40, 40}, .target_size = {39, 60}}), {"39x60"}));
  EXPECT_TRUE(mentions(refusalOf({.rect = {0, 0, 81, 60}}), {"81x60", "largest size"}));
  EXPECT_TRUE(mentions(refusalOf({.rect = {0, 0, 0, 60}}), {"0x60", "skip"}));
  EXPECT_TRUE(mentions(refusalOf({.pick = true, .pick_pixel = {3, 3}, .rect = {4, 0, 8, 8}}), {"pick"}));
}

}  // namespace
}  // namespace test::this_file
