// Clip planes and oblique projections, against where the whole scene's points lie.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "support/yard.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{96, 64};

double heightOver(const MyrPlane& plane, const glm::dvec3& point) {
  return glm::dot(glm::normalize(glm::make_vec3(plane.normal)), point - glm::make_vec3(plane.point));
}

class Clipping : public GpuTest {
 protected:
  [[nodiscard]] Frame draw(const Wall& wall, std::span<const MyrPlane> planes, const MyrDrawDesc& desc = {}) const {
    MyrCamera clipped = camera;
    clipped.clip_planes = planes.data();
    clipped.clip_plane_count = static_cast<std::uint32_t>(planes.size());
    wall.settle({&clipped, 1}, desc);
    return wall.read().front();
  }

  Built built = buildYard();
  Gallery gallery{device.vulkan(), built};
  MyrRenderer* renderer = gallery.renderer.get();
  MyrCamera camera = cameraAt({1.0, 6.0, 5.0});
};

struct ClipCase {
  const char* name;
  MyrPipeline pipeline;
  MyrRaster raster;
};

class ClipPlanes : public Clipping, public testing::WithParamInterface<ClipCase> {};

// Nothing lies behind anything else, so each pixel keeps its point or shows the sky.
TEST_P(ClipPlanes, KeepWhatIsOnTheInnerSideOfThemAll) {
  for (std::uint32_t i = 0; i < 25; ++i) {
    const glm::dmat4 tile = placedAt({(2.2 * (i % 5)) - 4.4, 0.0, (2.2 * std::floor(i / 5.0)) - 6.0});
    gallery.add(i % 2 == 0 ? kGround : kLattice, i % 2 == 0 ? tile : glm::rotate(tile, -1.57, {1.0, 0.0, 0.0}));
  }
  const Wall wall(device, renderer, {.width = kSize.x, .height = kSize.y, .pipeline = GetParam().pipeline});
  const MyrDrawDesc desc{.raster = GetParam().raster};
  const std::array planes{MyrPlane{{-1.7, 0, 0}, {2, 1, 0.5}}, MyrPlane{{0, 0, 1.3}, {-0.3, 0, -1}},
                          MyrPlane{{0, -1, 0}, {0, 1, 0}}};
  const Frame whole = draw(wall, {}, desc);
  const Frame clipped = draw(wall, planes, desc);
  std::array<std::size_t, 2> counts{};
  for (std::size_t i = 0; i < whole.depth.size(); ++i) {
    const glm::dvec3 point = pointAt(camera, kSize, i, whole.depth[i]);
    const double height = std::min(heightOver(planes[0], point), heightOver(planes[1], point));
    if (whole.depth[i] == 0.0F || std::abs(height) < 0.002) continue;
    ASSERT_NEAR(clipped.depth[i], height > 0.0 ? whole.depth[i] : 0.0F, 1.0e-3F) << i;
    ++counts[height > 0.0 ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(counts), 500U);
}

INSTANTIATE_TEST_SUITE_P(, ClipPlanes,
                         testing::Values(ClipCase{"deferred", MYR_PIPELINE_DEFERRED, MYR_RASTER_COMPUTE},
                                         ClipCase{"hardware", MYR_PIPELINE_DEFERRED, MYR_RASTER_HARDWARE},
                                         ClipCase{"forward", MYR_PIPELINE_FORWARD, MYR_RASTER_AUTO}),
                         [](const auto& tested) { return tested.param.name; });

TEST_F(Clipping, CutsGlassAndShadowsAsIfTheRestWereNotThere) {
  gallery.add(kGround, placedAt({0.0, -1.0, 0.0}, 8.0));
  const auto standing = [](double x, double height) {
    return glm::scale(placedAt({x, height - 1.0, 0.0}), {1.0, height, 1.0});
  };
  const std::array panes{gallery.add(kGlass, standing(-2.0, 2.0)), gallery.add(kGlass, standing(2.0, 2.0))};
  const MyrInstanceId ball = gallery.add(kBall, placedAt({0.0, 2.5, 0.0}));
  const Wall wall(device, renderer, {.width = kSize.x, .height = kSize.y, .shadow_size = 128});
  const Frame whole = draw(wall, {}, {.shadow_far = 20.0});
  const Frame clipped = draw(wall, std::array{MyrPlane{{0, 1, 0}, {0, -1, 0}}}, {.shadow_far = 20.0});

  for (const MyrInstanceId gone : {panes[0], panes[1], ball}) app::call(myrRemoveInstance, renderer, gone);
  for (const double x : {-2.0, 2.0}) gallery.add(kGlass, standing(x, 1.0));
  EXPECT_LE(countOtherLight(clipped, draw(wall, {}, {.shadow_far = 20.0})), 4U);
  EXPECT_GT(countOtherLight(clipped, whole), 400U);
}

TEST_F(Clipping, ShowsTheInsidesOfAFarModelThatHasProxies) {
  Model model;
  model.addMaterial({.base_color = {0, 1, 0, 1}, .unlit = true});
  model.addMaterial({.base_color = {1, 0, 0, 1}, .unlit = true});
  Mesh machine = makeBall(8, 0.0F);
  machine.colors.clear();
  Random random(1);
  for (int i = 0; i < 60; ++i) {
    const glm::vec3 middle = 0.4 * randomPoint(random);
    machine.addClosedShape(
        3, 1, [&](const glm::vec3& on_cube) { return app::demos::Point{middle + (0.2F * glm::normalize(on_cube))}; });
  }
  model.place(model.addMesh(std::move(machine)), glm::dmat4(1.0));
  const Built opened(model);
  ASSERT_TRUE(opened.inside().meshes()[0].has_proxies);
  Studio studio(device, kSize, opened);
  const MyrPlane plane{{0, 0, 0.65}, {0, 0, -1}};
  const auto countRed = [&](const MyrCamera& seen, float pixel_error) {
    studio.renderer.setLook({.pixel_error = pixel_error});
    return static_cast<double>(std::ranges::count(studio.settled(seen).color, glm::u8vec4(255, 0, 0, 255)));
  };
  for (const double range : {6.0, 10.0, 14.0}) {
    SCOPED_TRACE(range);
    MyrCamera seen = cameraAt({0.0, 0.0, range});
    EXPECT_EQ(countRed(seen, 1.0F), 0.0);
    seen.clip_planes = &plane;
    seen.clip_plane_count = 1;
    EXPECT_NEAR(countRed(seen, 1.0F) / countRed(seen, 0.01F), 1.0, 0.15);
  }
}

/// Lengyel, "Oblique View Frustum Depth Projection and Clipping" (2005), for depth from 0 to 1.
glm::dmat4 withNearPlane(const glm::dmat4& projection, const glm::dvec4& plane) {
  const glm::dvec4 corner = glm::inverse(projection) * glm::dvec4(glm::sign(glm::dvec2(plane)), 1.0, 1.0);
  return glm::row(projection, 2, plane / glm::dot(plane, corner));
}

TEST_F(Clipping, ByAnObliqueProjectionGivesTheHostThatProjectionsDepth) {
  gallery.add(kGround, placedAt({}, 6.0));
  const glm::dvec3 eye = glm::make_vec3(camera.position);
  const glm::dmat4 view = glm::lookAt(eye, {}, {0.0, 1.0, 0.0});
  const glm::dvec4 plane(glm::normalize(glm::dvec3(-1.0, -0.5, -1.0)), 0.5);
  const glm::dmat4 reverse = glm::scale(glm::translate(glm::dmat4(1.0), {0.0, 0.0, 1.0}), {1.0, 1.0, -1.0});
  for (const MyrOutput output : {MYR_OUTPUT_GBUFFER, MYR_OUTPUT_ATTACHMENTS}) {
    const bool forward = output == MYR_OUTPUT_ATTACHMENTS;
    const Wall wall(device, renderer,
                    {.width = kSize.x,
                     .height = kSize.y,
                     .pipeline = forward ? MYR_PIPELINE_FORWARD : MYR_PIPELINE_DEFERRED,
                     .output = output,
                     .depth_format = VK_FORMAT_D32_SFLOAT,
                     .color_format = forward ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_UNDEFINED});
    for (const glm::dmat4& upright :
         {glm::perspectiveRH_ZO(1.0, 1.5, 0.1, 200.0), glm::orthoRH_ZO(-5.0, 4.0, -3.0, 3.0, 0.1, 200.0)}) {
      const glm::mat4 plain = reverse * upright;
      const glm::mat4 oblique = reverse * withNearPlane(upright, plane * glm::inverse(view));
      camera.projection = glm::value_ptr(plain);
      const Frame whole = draw(wall, {}, {.pixel_error = 0.01F});
      camera.projection = glm::value_ptr(oblique);
      const Frame clipped = draw(wall, {}, {.pixel_error = 0.01F});
      std::array<std::size_t, 2> counts{};
      for (std::size_t i = 0; i < whole.depth.size(); ++i) {
        const glm::dvec2 screen =
            ((2.0 * glm::dvec2(glm::uvec2(i % kSize.x, i / kSize.x)) + 1.0) / glm::dvec2(kSize)) - 1.0;
        const glm::dvec4 seen =
            glm::inverse(glm::dmat4(plain)) * glm::dvec4(screen.x, -screen.y, whole.host_depth[i], 1.0);
        const glm::dvec4 clip = glm::dmat4(oblique) * seen;
        const double height = glm::dot(plane, glm::inverse(view) * seen) / seen.w;
        if (whole.host_depth[i] == 0.0F || std::abs(height) < 0.01) continue;
        ASSERT_NEAR(clipped.host_depth[i], height > 0.0 ? clip.z / clip.w : 0.0, 2.0e-4) << output << ' ' << i;
        ASSERT_NEAR(clipped.depth[i], height > 0.0 ? whole.depth[i] : 0.0F, 5.0e-3F) << output << ' ' << i;
        ++counts[height > 0.0 ? 1 : 0];
      }
      EXPECT_GT(std::ranges::min(counts), 500U);
    }
  }
  camera.projection = nullptr;
}

TEST_F(Clipping, ByAnObliqueProjectionLeavesNothingToACameraThatLooksAwayFromItsPlane) {
  gallery.add(kGround, placedAt({}, 6.0));
  const Wall wall(device, renderer, {.width = kSize.x, .height = kSize.y});
  const glm::dmat4 view = glm::lookAt(glm::make_vec3(camera.position), {}, {0.0, 1.0, 0.0});
  const glm::dvec4 above = 0.5 * glm::dvec4(0.0, 1.0, 0.0, -7.0) * glm::inverse(view);
  const glm::dmat4 upright = glm::perspectiveRH_ZO(1.0, 1.5, 0.1, 200.0);
  for (const glm::dvec4& depth : {above, glm::row(upright, 3) - above}) {
    const glm::mat4 oblique = glm::row(upright, 2, depth);
    camera.projection = glm::value_ptr(oblique);
    EXPECT_EQ(std::ranges::max(draw(wall, {}).depth), 0.0F);
  }
  camera.projection = nullptr;
}

TEST_F(Clipping, RefusesPlanesThatAreNoneOrTooMany) {
  const Wall wall(device, renderer, {.width = 8, .height = 8});
  EXPECT_THROW(std::ignore = draw(wall, std::array{MyrPlane{}}), app::Failure);
  EXPECT_THROW(std::ignore = draw(wall, std::vector(MYR_MAX_CLIP_PLANES + 1, MyrPlane{.normal = {0, 1, 0}})),
               app::Failure);
}

}  // namespace
}  // namespace test::this_file
