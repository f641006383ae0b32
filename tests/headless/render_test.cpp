// myrRender, against the closed formulas of a ball, and against a host that runs its own frames.
#include <unistd.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <bit>
#include <thread>

#include "common/build_cache.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{56, 40};
constexpr std::size_t kPixels = std::size_t{kSize.x} * kSize.y;
constexpr std::uint32_t kTag = 77;
/// It holds one ball at full detail, but not two dozen.
constexpr std::uint64_t kSmallBudget = 1U << 20U;

struct Arrays {
  explicit Arrays(std::span<const MyrCamera> cameras)
      : color(cameras.size() * kPixels),
        depth(color.size(), -1.0F),
        normals(color.size(), glm::vec3(-1.0F)),
        user_data(color.size(), 9),
        materials(color.size(), 9),
        desc{.struct_size = sizeof desc,
             .width = kSize.x,
             .height = kSize.y,
             .view_count = static_cast<std::uint32_t>(cameras.size()),
             .cameras = cameras.data(),
             .color = &color[0].r,
             .depth = depth.data(),
             .normals = &normals[0].x,
             .user_data = user_data.data(),
             .materials = materials.data()} {}

  std::vector<glm::u8vec4> color;
  std::vector<float> depth;
  std::vector<glm::vec3> normals;
  std::vector<std::uint32_t> user_data;
  std::vector<std::uint32_t> materials;
  MyrRenderDesc desc;
};

/// A ball of radius 1 at the origin, with material 1.
Model makeSmoothBall() {
  Mesh ball = makeBall(24, 0.0F);
  std::ranges::fill(ball.materials, 1U);
  return modelOf(std::move(ball));
}

/// Each stands elsewhere, and looks past the ball in its own way.
std::vector<MyrCamera> placeCameras(int count) {
  std::vector<MyrCamera> cameras;
  for (int i = 0; i < count; ++i) {
    const glm::dvec3 eye(std::sin(2.4 * i), 0.3 * std::cos(1.3 * i), std::cos(2.4 * i));
    cameras.push_back(cameraAt(eye * (2.5 + std::fmod(0.37 * i, 1.0)), {0.4 * std::cos(i), 0.3, 0.0}));
  }
  return cameras;
}

/// Through a pixel's centre, and as long as a metre of depth.
glm::dvec3 rayThrough(const MyrCamera& camera, std::size_t pixel) {
  const glm::dvec3 forward = glm::make_vec3(camera.forward);
  const glm::dvec3 right = glm::normalize(glm::cross(forward, glm::make_vec3(camera.up)));
  const glm::dvec2 place = glm::dvec2(pixel % kSize.x, pixel / kSize.x) + 0.5 - (glm::dvec2(kSize) / 2.0);
  const double step = 2.0 * std::tan(camera.vertical_fov / 2.0) / kSize.y;
  return forward + (step * ((place.x * right) + (place.y * glm::cross(forward, right))));
}

void expectBall(const Arrays& arrays) {
  std::size_t hits = 0;
  std::size_t misses = 0;
  for (std::size_t i = 0; i < arrays.depth.size(); ++i) {
    const MyrCamera& camera = arrays.desc.cameras[i / kPixels];
    const glm::dvec3 eye = glm::make_vec3(camera.position);
    const glm::dvec3 ray = rayThrough(camera, i % kPixels);
    const double nearest = -glm::dot(eye, ray) / glm::dot(ray, ray);
    const double gap = glm::length(eye + (nearest * ray));
    const glm::uvec2 ids(arrays.user_data[i], arrays.materials[i]);
    if (gap > 1.01) {
      ++misses;
      ASSERT_TRUE(arrays.depth[i] == 0.0F && arrays.normals[i] == glm::vec3(0.0F) && ids == glm::uvec2(0, MYR_NONE))
          << i;
    } else if (gap < 0.95) {
      ++hits;
      const double depth = nearest - (std::sqrt(1.0 - (gap * gap)) / glm::length(ray));
      ASSERT_NEAR(arrays.depth[i], depth, 0.01) << i;
      ASSERT_LT(glm::distance(glm::dvec3(arrays.normals[i]), eye + (depth * ray)), 0.04) << i;
      ASSERT_EQ(ids, glm::uvec2(kTag, 1)) << i;
    }
  }
  EXPECT_GT(std::min(hits, misses), arrays.depth.size() / 10);
}

class Headless : public GpuTest {
 protected:
  [[nodiscard]] myriad::Headless open(std::uint64_t budget_bytes = 32U << 20U) const {
    const MyrRendererDesc renderer{
        .struct_size = sizeof renderer, .vulkan = &device.vulkan(), .budget_bytes = budget_bytes};
    const MyrHeadlessDesc desc{.struct_size = sizeof desc, .device = device.owner(), .renderer = &renderer};
    return myriad::Headless(app::get<MyrHeadless*>(myrCreateHeadless, &desc));
  }

  static myriad::Model add(const myriad::Headless& to, const MyrAsset* asset,
                           MyrInstanceOptions options = {.user_data = kTag}) {
    options.struct_size = sizeof options;
    const MyrModelDesc desc{.struct_size = sizeof desc, .asset = asset, .options = &options};
    return myriad::Model(app::get<MyrModel*>(myrAddModel, myrGetHeadlessRenderer(to.get()), &desc));
  }

  MyrRunStats render(const Arrays& arrays) const {  // NOLINT(modernize-use-nodiscard)
    return app::get<MyrRunStats>(myrRender, headless.get(), &arrays.desc);
  }

  Built built{makeSmoothBall()};
  myriad::Headless headless = open();
  myriad::Model model = add(headless, built.asset.get());
  MyrDrawDesc full_detail{.struct_size = sizeof full_detail, .pixel_error = 0.01F};
};

TEST_F(Headless, GivesEachViewOfABatchTheSurfaceAtItsPixelsCentres) {
  const std::vector<MyrCamera> cameras = placeCameras(5);
  for (const std::uint32_t samples : {1U, 4U}) {
    Arrays arrays(cameras);
    arrays.desc.samples = samples;
    arrays.desc.options = &full_detail;
    const MyrRunStats stats = render(arrays);
    EXPECT_TRUE(stats.settled);
    EXPECT_LE(stats.achieved_pixel_error, full_detail.pixel_error);
    expectBall(arrays);
  }
}

TEST_F(Headless, GivesPositionsOnTheBallThroughEveryKindOfLens) {
  std::vector<MyrCamera> cameras = placeCameras(4);
  const glm::mat4 perspective = glm::frustumRH_ZO(-0.04F, 0.08F, -0.05F, 0.03F, 0.1F, 50.0F);
  const glm::mat4 parallel = glm::orthoRH_ZO(-1.0F, 2.0F, 1.5F, -0.5F, 0.1F, 50.0F);
  cameras[0].jitter[0] = 3.0F;
  cameras[1].orthographic_height = 3.0;
  cameras[1].far_plane = 50.0;
  cameras[2].projection = glm::value_ptr(perspective);
  cameras[3].projection = glm::value_ptr(parallel);
  Arrays arrays(cameras);
  std::vector<glm::vec3> positions(arrays.depth.size());
  arrays.desc.positions = &positions[0].x;
  arrays.desc.options = &full_detail;
  render(arrays);
  EXPECT_LT(std::ranges::count(arrays.depth, 0.0F), positions.size() * 9 / 10);
  for (std::size_t i = 0; i < positions.size(); ++i)
    ASSERT_LT(glm::distance(positions[i], arrays.normals[i]), 0.04F) << i;
}

TEST_F(Headless, FillsABufferThatCanBeExported) {
  if (!app::get<MyrDeviceInfo>(myrGetDeviceInfo, device.owner()).shares_memory) GTEST_SKIP() << "it shares no memory";
  const std::vector<MyrCamera> cameras = placeCameras(3);
  const Arrays arrays(cameras);
  render(arrays);
  const std::span<const std::byte> wanted = std::as_bytes(std::span(arrays.depth));

  const myriad::Buffer buffer(app::get<MyrBuffer*>(myrCreateBuffer, device.owner(), wanted.size()));
  const auto info = app::get<MyrBufferInfo>(myrGetBufferInfo, buffer.get());
  MyrRenderDesc desc = arrays.desc;
  desc.color = nullptr;
  desc.normals = nullptr;
  desc.user_data = desc.materials = nullptr;
  desc.depth = std::bit_cast<float*>(info.address);
  desc.on_device = true;
  app::call(myrRender, headless.get(), &desc, nullptr);
  const app::Buffer copy = device.makeMappedBuffer(wanted.size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT);
  const VkBufferCopy whole{.size = wanted.size()};
  device.run([&](VkCommandBuffer commands) { vkCmdCopyBuffer(commands, info.buffer, copy.handle.get(), 1, &whole); });
  EXPECT_TRUE(std::ranges::equal(copy.mapped, wanted));
  EXPECT_EQ(::close(app::get<std::int32_t>(myrExportBuffer, buffer.get())), 0);
}

TEST_F(Headless, DrawsThePicturesThatAHostWould) {
  const std::vector<MyrCamera> cameras = placeCameras(3);
  Arrays arrays(cameras);
  render(arrays);
  Arrays color_alone(cameras);
  color_alone.desc.depth = color_alone.desc.normals = nullptr;
  color_alone.desc.user_data = color_alone.desc.materials = nullptr;
  render(color_alone);
  EXPECT_EQ(color_alone.color, arrays.color);

  Studio studio(device, kSize, built);
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    const app::Picture alone = studio.settled(cameras[i]);
    EXPECT_TRUE(std::ranges::equal(alone.color, std::span(arrays.color).subspan(i * kPixels, kPixels))) << i;
    EXPECT_TRUE(std::ranges::equal(alone.depth, std::span(arrays.depth).subspan(i * kPixels, kPixels))) << i;
  }
}

// Views of this height soon fill a column of the target, and with these shadows few go into one batch.
TEST_F(Headless, SplitsWhatOneTargetOrOneBatchCannotHold) {
  const std::vector<MyrCamera> cameras = placeCameras(11);
  const std::uint32_t height = device.properties().limits.maxImageDimension2D / 4;
  const auto draw = [&](std::span<const MyrCamera> some, std::uint32_t shadow_size) {
    std::vector<float> depth(some.size() * 2 * height);
    const MyrRenderDesc desc{.struct_size = sizeof desc,
                             .width = 2,
                             .height = height,
                             .view_count = static_cast<std::uint32_t>(some.size()),
                             .cameras = some.data(),
                             .shadow_size = shadow_size,
                             .options = &full_detail,
                             .depth = depth.data()};
    app::call(myrRender, headless.get(), &desc, nullptr);
    return depth;
  };
  std::vector<float> alone;
  for (const MyrCamera& camera : cameras) std::ranges::copy(draw({&camera, 1}, 0), std::back_inserter(alone));
  EXPECT_GT(std::ranges::count_if(alone, [](float depth) { return depth > 0.0F; }), alone.size() / 4);
  EXPECT_TRUE(draw(cameras, 0) == alone);
  EXPECT_TRUE(draw(cameras, 700) == alone);

  std::vector<MyrCamera> broken = cameras;
  broken[9].position[0] = NAN;
  // Where the batches part depends on the device's limits.
  const std::string error = errorOf([&] { draw(broken, 700); });
  EXPECT_TRUE(mentions(error, {"counting from camera 8: camera 1:"}) || error.starts_with("camera 9:")) << error;
}

TEST_F(Headless, SplitsABatchWhosePagesTheBudgetCannotHold) {
  constexpr int kWorlds = 24;
  const myriad::Headless small = open(kSmallBudget);
  std::vector<MyrCamera> cameras = placeCameras(kWorlds);
  std::vector<myriad::Model> models;
  for (MyrCamera& camera : cameras) {
    camera.world = static_cast<std::uint32_t>(models.size() + 1);
    models.push_back(add(small, built.asset.get(), {.user_data = kTag, .world = camera.world}));
  }
  Arrays arrays(cameras);
  arrays.desc.options = &full_detail;
  EXPECT_LE(app::get<MyrRunStats>(myrRender, small.get(), &arrays.desc).achieved_pixel_error, full_detail.pixel_error);
  EXPECT_GT(app::get<MyrRendererStats>(myrGetRendererStats, myrGetHeadlessRenderer(small.get())).pages_evicted, 0U);
  expectBall(arrays);
}

TEST_F(Headless, DrawsDeepGlassInABatchAsAlone) {
  Model panes;
  for (int i = 0; i < 7; ++i) {
    const MyrMaterial glass{
        .alpha_mode = MYR_ALPHA_BLEND, .base_color = {static_cast<float>(i % 2), 0.5F, 0.0F, 0.2F}, .unlit = true};
    const auto step = static_cast<float>(i);
    panes.place(panes.addMesh(makePanel(1, panes.addMaterial(glass))), {0.07F * step, 0.0F, 0.05F * step}, 0.0F,
                glm::vec3(1.5F));
  }
  model = add(headless, Built(panes).asset.get());
  const std::vector cameras(96, frontCamera());
  const Arrays batch(cameras);
  app::get<MyrRunStats>(myrRender, headless.get(), &batch.desc);
  const Arrays alone({cameras.data(), 1});
  app::get<MyrRunStats>(myrRender, headless.get(), &alone.desc);
  for (std::size_t i = 0; i < batch.color.size(); ++i) ASSERT_EQ(batch.color[i], alone.color[i % kPixels]) << i;
}

TEST_F(Headless, GoesBackToBatchesAfterAViewThatIsOverItsCap) {
  std::vector cameras(64, cameraAt({0.0, 0.0, 3.0}, {0.0, 0.0, 9.0}));
  cameras.front() = cameraAt({0.0, 0.0, 3.0});
  Arrays arrays(cameras);
  MyrDrawDesc capped = full_detail;
  capped.max_triangles = 2'000;
  arrays.desc.options = &capped;
  const auto stats = app::get<MyrRunStats>(myrRender, headless.get(), &arrays.desc);
  EXPECT_GT(stats.achieved_pixel_error, capped.pixel_error);
  EXPECT_LT(stats.frames, 2 * cameras.size());
}

TEST_F(Headless, GivesLinearLightBeyondWhite) {
  Model lamp = emptyModel();
  const glm::vec3 glow(9.0F, 0.5F, 2.0F);
  const MyrMaterial black{
      .base_color = {0.0F, 0.0F, 0.0F, 1.0F}, .emissive = {glow.r, glow.g, glow.b}, .roughness = 1.0F};
  lamp.place(lamp.addMesh(makePanel(1, lamp.addMaterial(black))), glm::dmat4(1.0));
  model = add(headless, Built(lamp).asset.get());

  const MyrLighting dark{.struct_size = sizeof dark, .exposure = 1.0F, .sun_direction = {0.0F, 1.0F, 0.0F}};
  const MyrDrawDesc options{.struct_size = sizeof options, .lighting = &dark};
  const std::array cameras{frontCamera(), frontCamera()};
  std::vector<glm::vec4> light(cameras.size() * 8 * 8);
  const MyrRenderDesc desc{.struct_size = sizeof desc,
                           .width = 8,
                           .height = 8,
                           .view_count = cameras.size(),
                           .cameras = cameras.data(),
                           .options = &options,
                           .linear_color = &light[0].r};
  app::call(myrRender, headless.get(), &desc, nullptr);
  for (const glm::vec4& pixel : light) ASSERT_LT(glm::distance(pixel, glm::vec4(2.0F * glow, 1.0F)), 0.05F);
}

TEST_F(Headless, CarriesOnAfterEachRefusal) {
  const std::vector<MyrCamera> cameras = placeCameras(2);
  std::vector<MyrCamera> broken = cameras;
  broken.back().position[0] = NAN;
  const MyrDrawDesc with_camera{.struct_size = sizeof with_camera, .camera = cameras.data()};
  const MyrDrawDesc with_rect{.struct_size = sizeof with_rect, .rect = {0, 0, 8, 8}};
  Arrays arrays(cameras);
  arrays.desc.options = &full_detail;
  const auto refusal = [&](const auto& spoil) {
    MyrRenderDesc desc = arrays.desc;
    spoil(desc);
    return myrRender(headless.get(), &desc, nullptr, nullptr);
  };
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.cameras = broken.data(); }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.cameras = nullptr; }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.options = &with_camera; }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.options = &with_rect; }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.width = 0; }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.samples = 3; }), MYR_ERROR_INVALID_ARGUMENT);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.height = 1U << 30U; }), MYR_ERROR_UNSUPPORTED);
  EXPECT_EQ(refusal([&](MyrRenderDesc& desc) { desc.progress = [](void*, float) { return false; }; }),
            MYR_ERROR_CANCELLED);
  render(arrays);
  expectBall(arrays);
}

TEST_F(Headless, NamesAFileThatCannotBeLoadedWhole) {
  std::string bytes = readBytes(built.path);
  bytes.back() ^= 1;
  const myriad::Asset damaged = app::openAssetFile(built.folder.write("damaged.myr", bytes));
  model = add(headless, damaged.get());
  const std::vector<MyrCamera> cameras = placeCameras(4);
  Arrays arrays(cameras);
  arrays.desc.options = &full_detail;
  MyrError error{};
  EXPECT_EQ(myrRender(headless.get(), &arrays.desc, nullptr, &error), MYR_ERROR_IO);
  EXPECT_TRUE(mentions(error.message, {"damaged.myr", "checksum"}));

  model = add(headless, built.asset.get());
  render(arrays);
  expectBall(arrays);
}

TEST_F(Headless, SharesADeviceBetweenThreads) {
  const myriad::Headless other = open();
  const myriad::Model others = add(other, built.asset.get());
  const std::vector<MyrCamera> cameras = placeCameras(3);
  const auto draw = [&](MyrHeadless* with, std::size_t camera) {
    Arrays arrays({&cameras[camera], 1});
    arrays.desc.options = &full_detail;
    EXPECT_EQ(myrRender(with, &arrays.desc, nullptr, nullptr), MYR_SUCCESS);
    expectBall(arrays);
  };
  const std::jthread first(draw, other.get(), 0);
  const std::jthread second(draw, headless.get(), 1);
  draw(headless.get(), 2);
}

}  // namespace
}  // namespace test::this_file
