#include <condition_variable>
#include <cstring>
#include <mutex>

#include "layout/view.h"
#include "support/gpu.h"

namespace test::this_file {
namespace {

constexpr glm::uvec2 kSize{200, 150};

/// Balls inside a closed room, seen from inside it: any pixel that is not drawn is a hole.
Model makeRoom() {
  Model model = emptyModel();
  Mesh room = makeBall(56, 0.1F);
  room.materials.assign(room.triangles.size(), 2);
  model.place(model.addMesh(room), glm::vec3(0.0F), 0.0F, glm::vec3(12.0F));
  model.addMesh(makeBall(40));
  for (int i = 0; i < 6; ++i) model.place(1, 6.0F * glm::vec3(std::cos(i), 0.0F, std::sin(i)), 0.0F, glm::vec3(1.0F));
  return model;
}

class StreamedRoom : public GpuTest {
 protected:
  /// Draws a frame, then lets streaming do all that it can before the next.
  static app::Picture step(Studio& studio, const MyrCamera& camera) {
    app::Picture picture = studio.frame(camera);
    app::call(myrWaitForStreaming, studio.renderer.handle());
    return picture;
  }

  static void waitUntilReady(Studio& studio) {
    app::call(myrWaitForStreaming, studio.renderer.handle());
    while (app::get<MyrAssetState>(myrGetAssetState, studio.renderer.handle(), studio.asset) == MYR_ASSET_LOADING) {
      step(studio, cameraAt({0.0, 0.0, 1.0}));
    }
  }

  /// With every page resident.
  app::Picture ideal(const MyrCamera& camera) {
    Studio studio(device, kSize, built);
    studio.renderer.settings().pixel_error = 1.0e-6F;
    studio.renderer.settings().no_occlusion = true;
    studio.renderer.settle(cameraAt({0.0, 0.0, 40.0}));
    studio.renderer.settings().pixel_error = kError;
    return studio.frame(camera);
  }

  static constexpr float kError = 0.2F;
  Built built{makeRoom()};
  MyrCamera start = cameraAt({1.0, 0.5, 2.0}, {6.0, 0.0, 0.0});
};

TEST_F(StreamedRoom, HasNoHolesFromAColdStartAndEndsAsIfResident) {
  constexpr std::uint64_t kUpload = 16'000;
  Studio studio(device, kSize, built, {.budget_bytes = 8U << 20U, .upload_bytes = kUpload});
  studio.renderer.settings().pixel_error = kError;
  waitUntilReady(studio);
  app::Picture picture;
  int frames = 0;
  for (std::uint64_t loaded = 2; !studio.stats.view.settled || frames == 0; loaded = studio.stats.scene.pages_loaded) {
    picture = step(studio, start);
    ASSERT_EQ(countDrawn(picture), kSize.x * kSize.y) << "frame " << frames;
    ASSERT_LE(studio.stats.scene.pages_loaded - loaded, 30U) << "uploads are capped";
    ASSERT_LT(++frames, 100);
  }
  EXPECT_GT(frames, 8);
  EXPECT_EQ(countDifferent(picture, ideal(start), 0.0F), 0U);
}

TEST_F(StreamedRoom, HasNoHolesInAFastFlightOnAnyBudget) {
  std::uint64_t evicted = 0;
  for (const std::uint64_t budget : {150'000U, 400'000U, 8U << 20U}) {
    SCOPED_TRACE(budget);
    Studio studio(device, kSize, built, {.budget_bytes = budget, .max_meshes = 2, .max_instances = 7});
    studio.renderer.settings().pixel_error = kError;
    waitUntilReady(studio);
    MyrCamera camera{};
    for (int frame = 0; frame < 50; ++frame) {
      const double t = 0.35 * frame;
      camera = cameraAt(3.0 * glm::dvec3(std::cos(t), std::sin(2.3 * t), std::sin(t)) * 0.7,
                        {std::sin(t), 0.0, 9.0 * std::cos(1.7 * t)});
      ASSERT_EQ(countDrawn(frame % 3 == 0 ? step(studio, camera) : studio.frame(camera)), kSize.x * kSize.y)
          << "frame " << frame;
    }
    const app::Picture picture = studio.settled(camera);
    const std::uint64_t loaded = studio.stats.scene.pages_loaded;
    for (int frame = 0; frame < 10; ++frame) step(studio, camera);
    EXPECT_EQ(studio.stats.scene.pages_loaded, loaded) << "a still camera";
    EXPECT_LE(studio.stats.scene.geometry_bytes, budget);
    EXPECT_EQ(studio.stats.view.achieved_pixel_error > kError, countDifferent(picture, ideal(camera), 0.0F) > 0);
    evicted += studio.stats.scene.pages_evicted;
  }
  EXPECT_GT(evicted, 0U);
}

TEST_F(StreamedRoom, PrefetchesWhatIsBehindAMovingCamera) {
  Studio studio(device, kSize, built);
  studio.renderer.settings().pixel_error = kError;
  studio.settled(start);
  for (int frame = 0; frame < 40; ++frame) step(studio, cameraAt({1.0, 0.5 + (1.0e-3 * frame), 2.0}, {6.0, 0.0, 0.0}));
  studio.frame(cameraAt({1.0, 0.5, 2.0}, {-6.0, 0.0, 3.0}));
  EXPECT_TRUE(studio.stats.view.settled);
}

TEST_F(StreamedRoom, ReadsAheadOfACameraThatKeepsGoing) {
  // It closes on a ball so fast that the ball's error doubles between two of its prefetch traversals.
  Studio studio(device, kSize, built);
  studio.renderer.settings().pixel_error = 1.0F;
  const auto cameraIn = [](int frame) { return cameraAt({-3.0 + (0.16 * frame), 0.0, 0.0}, {6.0, 0.0, 0.0}); };
  studio.settled(cameraIn(0));
  const std::uint64_t loaded_at_first = studio.stats.scene.pages_loaded;
  int coarser_frames = 0;
  for (int frame = 1; frame <= 48; ++frame) {
    step(studio, cameraIn(frame));
    const bool has_read_ahead = frame > static_cast<int>(myr::layout::kPrefetchTurns) + 1;
    coarser_frames += has_read_ahead && studio.stats.view.achieved_pixel_error > 1.0F ? 1 : 0;
  }
  EXPECT_EQ(coarser_frames, 0);
  EXPECT_GT(studio.stats.scene.pages_loaded, loaded_at_first);
}

TEST_F(StreamedRoom, IsCompleteAtACutThatWasPrefetched) {
  Studio studio(device, kSize, built);
  studio.renderer.settings().pixel_error = kError;
  const app::Picture before = studio.settled(start);
  MyrRenderer* renderer = studio.renderer.handle();
  const MyrCamera next = cameraAt({-3.5, 0.0, 0.5}, {-6.0, 0.0, 1.0});
  const MyrViewDesc size{sizeof size, kSize.x, kSize.y};
  MyrDrawDesc shown = studio.renderer.settings();
  shown.camera = &start;
  MyrDrawDesc coming = shown;
  coming.view = app::get<MyrViewId>(myrCreateView, renderer, &size);
  coming.camera = &next;
  coming.depth = studio.target.depth();
  coming.prefetch = true;

  int frames = 0;
  while (!app::get<MyrViewStats>(myrGetViewStats, renderer, coming.view).settled) {
    std::uint64_t frame = 0;
    device.run([&](VkCommandBuffer commands) {
      app::call(myrBeginFrame, renderer, commands, &frame);
      for (const MyrDrawDesc* draw : {&shown, &coming}) app::call(myrDrawView, renderer, commands, draw);
    });
    app::call(myrCompleteFrame, renderer, frame);
    app::call(myrWaitForStreaming, renderer);
    ASSERT_TRUE(app::get<MyrViewStats>(myrGetViewStats, renderer, shown.view).settled);
    ASSERT_LT(++frames, 30);
  }
  EXPECT_GT(frames, 1);
  EXPECT_EQ(countDifferent(studio.target.read(), before, 0.0F), 0U) << "a prefetch writes no target";
  studio.renderer.settings().view = coming.view;
  EXPECT_EQ(countDifferent(studio.frame(next), ideal(next), 0.0F), 0U);
}

/// A .myr in memory, whose last page misbehaves until it is mended. Its reads of that finish on the test's thread.
struct FaultyPack {
  enum class Fault : std::uint8_t { kFails, kComesShort, kIsCorrupt, kHangs };
  struct Held {
    MyrRead* read;
    std::uint64_t size;
  };

  static void read(void* user, std::uint64_t offset, std::uint64_t size, void* destination, MyrRead* read) {
    auto& pack = *static_cast<FaultyPack*>(user);
    std::memcpy(destination, &pack.bytes[offset], size);
    const std::scoped_lock lock(pack.mutex);
    const bool faulty = offset + size == pack.bytes.size() && !pack.mended;
    pack.faults += faulty ? 1 : 0;
    if (faulty && pack.fault == Fault::kHangs) {
      pack.held.push_back({read, size});
      return;
    }
    if (faulty && pack.fault == Fault::kIsCorrupt) std::memset(destination, 7, size / 2);
    myrFinishRead(read, faulty && pack.fault == Fault::kComesShort ? size - 1 : size,
                  faulty && pack.fault == Fault::kFails ? "disc ejected" : nullptr);
  }

  myriad::Asset open() {
    const MyrReader reader{
        .struct_size = sizeof reader, .size = bytes.size(), .user = this, .read = read, .release = [](void* user) {
          ++static_cast<FaultyPack*>(user)->releases;
        }};
    const MyrAssetDesc desc{.struct_size = sizeof desc, .path = "pack/ball", .reader = &reader};
    return myriad::Asset(app::get<MyrAsset*>(myrOpenAsset, &desc));
  }

  std::string bytes;
  Fault fault;
  std::mutex mutex;
  bool mended = false;
  int faults = 0;
  std::vector<Held> held;
  std::atomic<int> releases = 0;
};

class HostReads : public GpuTest, public testing::WithParamInterface<std::pair<FaultyPack::Fault, const char*>> {};

TEST_P(HostReads, ThatGoWrongKeepTheCoarserLevelAndAreRetried) {
  const Built built(modelOf(makeBall(24)));
  const MyrCamera camera = cameraAt({0.0, 0.0, 3.0});
  FaultyPack pack{.bytes = readBytes(built.path), .fault = GetParam().first};
  std::vector<std::string> log;
  {
    const MyrLog errors{
        [](void* user, const char* line) { static_cast<std::vector<std::string>*>(user)->emplace_back(line); }, &log};
    Studio studio(device, {64, 48},
                  {.read_timeout_ms = pack.fault == FaultyPack::Fault::kHangs ? 400U : 60'000U, .errors = errors});
    studio.renderer.addScene(pack.open().get());
    studio.renderer.settings().pixel_error = 1.0e-3F;
    studio.renderer.settings().no_occlusion = true;
    const auto nextPicture = [&] {
      studio.renderer.settle(camera);
      return studio.frame(camera);
    };
    app::Picture coarse;
    for (int frame = 0; frame < 20; ++frame) coarse = nextPicture();
    EXPECT_GT(studio.stats.view.achieved_pixel_error, 1.0e-3F);
    EXPECT_EQ(studio.stats.scene.load_failures, 1U);
    {
      const std::scoped_lock lock(pack.mutex);
      EXPECT_TRUE(pack.faults >= 2 && pack.faults <= 4) << pack.faults;
      pack.mended = true;
    }
    app::Picture fine;
    for (int frame = 0; frame < 100 && studio.stats.view.achieved_pixel_error > 1.0e-3F; ++frame) {
      fine = nextPicture();
    }
    EXPECT_EQ(studio.stats.view.drawn_triangles, 12U * 24 * 24);
    EXPECT_EQ(countHoles(fine, coarse, 1, 0.1F), 0U);
  }
  ASSERT_EQ(log.size(), 1U);
  EXPECT_TRUE(mentions(log[0], {"pack/ball", "page", GetParam().second}));

  EXPECT_EQ(pack.releases, pack.held.empty() ? 1 : 0);
  for (const auto& [read, size] : pack.held) myrFinishRead(read, size, nullptr);  // after the renderer is gone
  EXPECT_EQ(pack.releases, 1);
}

INSTANTIATE_TEST_SUITE_P(, HostReads,
                         testing::Values(std::pair{FaultyPack::Fault::kFails, "ejected"},
                                         std::pair{FaultyPack::Fault::kComesShort, "short"},
                                         std::pair{FaultyPack::Fault::kIsCorrupt, "checksum"},
                                         std::pair{FaultyPack::Fault::kHangs, "within"}),
                         [](const auto& fault) { return std::string(fault.param.second); });

}  // namespace
}  // namespace test::this_file
