// Fails each allocation and each Vulkan call of a short game in turn.
#include "api/faults.h"

#include <gtest/gtest.h>
#include <myriad/paint.h>
#include <myriad/pieces.h>
#include <myriad/pose.h>

#include "support/plants.h"

namespace test::this_file {
namespace {

/// It carries on whatever fails, and runs the renderer's tasks itself between calls.
class Game {
 public:
  Game(const MyrVulkan& vulkan, const char* path) {
    const MyrTasks tasks{.start =
                             [](void* user, void (*task)(void*), void* argument) {
                               Game& game = *static_cast<Game*>(user);
                               game.tasks_.at(game.task_count_++) = {task, argument};
                             },
                         .user = this};
    const MyrRendererDesc desc{.struct_size = sizeof desc,
                               .time_passes = true,
                               .vulkan = &vulkan,
                               .budget_bytes = 1U << 20U,
                               .max_plant_events = 8,
                               .tasks = tasks};
    const MyrAssetDesc file{.struct_size = sizeof file, .path = path};
    MyrAsset* asset = nullptr;
    note(myrOpenAsset(&file, &asset, nullptr));
    note(myrCreateRenderer(&desc, &renderer_, nullptr));
    play(asset);
    myrCloseAsset(asset);
    myrDestroyRenderer(renderer_);
  }

  MyrResult first_failure = MYR_SUCCESS;

 private:
  void note(MyrResult result) {
    if (first_failure == MYR_SUCCESS) first_failure = result;
    while (task_count_ > 0) {
      const auto [task, argument] = tasks_[--task_count_];
      task(argument);
    }
  }

  template <typename Function, typename... Args>
  void call(Function function, Args... args) {
    note(function(renderer_, args..., nullptr));
  }

  void frame(MyrViewId view) {
    auto* commands = reinterpret_cast<VkCommandBuffer>(this);
    const MyrCamera camera{.struct_size = sizeof camera};
    const MyrDrawDesc draw{.struct_size = sizeof draw, .view = view, .camera = &camera, .pick = true};
    std::uint64_t number = 0;
    call(myrBeginFrame, commands, &number);
    call(myrDrawView, commands, &draw);
    call(myrCompleteFrame, number);
  }

  void play(const MyrAsset* asset) {
    const MyrViewDesc shape{.struct_size = sizeof shape, .width = 16, .height = 16, .shadow_size = 64};
    MyrViewId view{};
    MyrInstanceDesc desc{.struct_size = sizeof desc};
    std::array<MyrInstanceId, 4> instances{};
    call(myrCreateView, &shape, &view);
    call(myrLoadAsset, asset, &desc.asset);
    call(myrAddInstance, &desc, instances.data());
    desc.mesh = 1;
    call(myrAddInstance, &desc, &instances[1]);
    call(myrAddInstance, &desc, &instances[2]);
    frame(view);

    const MyrPoseDesc pose{sizeof pose, 1, 0};
    MyrBindingDesc binding{.struct_size = sizeof binding, .joint_count = 1};
    const MyrZone zone{.struct_size = sizeof zone};
    const MyrLiveryDesc paint{.struct_size = sizeof paint, .zone_count = 1, .zones = &zone};
    MyrLiveryId livery{};
    const MyrCollider collider = sphereAlong({}, {}, 1.0F, 1.0F);
    const MyrPlantStep step{.struct_size = sizeof step, .seconds = 0.1F, .collider_count = 1, .colliders = &collider};
    const MyrRay ray = rayBetween({}, {1.0, 0.0, 0.0});
    const MyrQueryDesc rays{.struct_size = sizeof rays, .ray_count = 1, .rays = &ray};
    MyrQueryId query{};
    call(myrCreatePose, &pose, &binding.pose);
    call(myrBindInstance, instances[1], &binding);
    call(myrCreateLivery, &paint, &livery);
    call(myrPaintInstance, instances[2], livery, nullptr);
    call(myrDetachPiece, instances[2], 0U, nullptr, &instances[3]);
    call(myrStepPlants, &step);
    call(myrCastRays, &rays, &query);
    frame(view);

    call(myrRemoveInstance, instances[1]);
    call(myrUnloadAsset, desc.asset);
    frame(view);
    call(myrDestroyView, view);
  }

  MyrRenderer* renderer_ = nullptr;
  std::array<std::pair<void (*)(void*), void*>, 16> tasks_{};
  std::size_t task_count_ = 0;
};

/// A plant, and a textured mesh of one piece.
Model makeProps() {
  Model model = emptyModel();
  MyrMaterial mapped{.base_color = {1.0F, 1.0F, 1.0F, 1.0F}};
  mapped.base_color_map = {
      .present = true, .image = model.addImage({4, 4}, MYR_IMAGE_COLOR, [](glm::uvec2) { return glm::u8vec4(200); })};
  Mesh panel = makePanel(2, model.addMaterial(mapped));
  panel.joints.resize(panel.positions.size(), {0, 0});
  panel.weights.resize(panel.positions.size(), {1.0F, 0.0F});
  for (const Mesh& mesh : {makeBall(2), panel}) model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

void failEachInTurn(const MyrVulkan& vulkan, const Faults& kind, MyrResult wanted) {
  const Built built(makeProps());
  ASSERT_EQ(Game(vulkan, built.path.c_str()).first_failure, MYR_SUCCESS);
  std::int64_t attempt = 0;
  std::int64_t reported = 0;
  for (bool struck = true; struck; ++attempt) {
    faults() = kind;
    faults().countdown = attempt;
    const MyrResult result = Game(vulkan, built.path.c_str()).first_failure;
    const Faults after = std::exchange(faults(), {});
    struck = after.struck;
    ASSERT_EQ(after.live, 0) << "attempt " << attempt;
    // A read that fails is told to the log instead, and tried again.
    ASSERT_TRUE(result == wanted || result == MYR_SUCCESS) << "attempt " << attempt << " gave " << result;
    reported += result == wanted ? 1 : 0;
  }
  EXPECT_GT(attempt, 200);
  EXPECT_GT(reported, attempt * 8 / 10);
}

TEST(PipelineCache, OfTheHostServesEveryPipeline) {
  const Built built(makeProps());
  for (const MyrTier tier : {MYR_TIER_DESKTOP, MYR_TIER_MOBILE}) {
    faults() = {};
    ASSERT_EQ(Game(faultyVulkan(tier, false), built.path.c_str()).first_failure, MYR_SUCCESS);
    EXPECT_GT(faults().pipelines, 10);
    EXPECT_EQ(faults().cached_pipelines, faults().pipelines);
  }
}

TEST(Failures, PastALimitOfTheDeviceNameIt) {
  faults() = {};
  const MyrVulkan vulkan = faultyVulkan(MYR_TIER_DESKTOP, false);
  for (const auto& [gibibytes, limit] : {std::pair{2U, "maxMemoryAllocationSize"}, {4U, "maxBufferSize"}}) {
    const MyrRendererDesc desc{
        .struct_size = sizeof desc, .vulkan = &vulkan, .budget_bytes = std::uint64_t{gibibytes} * 1'000'000'000};
    MyrRenderer* renderer = nullptr;
    MyrError error{};
    EXPECT_EQ(myrCreateRenderer(&desc, &renderer, &error), MYR_ERROR_UNSUPPORTED);
    EXPECT_TRUE(mentions(error.message, {limit}));
  }
}

TEST(Failures, OfMemoryComeBackAsErrorsAndLeakNothing) {
  failEachInTurn(faultyVulkan(MYR_TIER_DESKTOP, false), {}, MYR_ERROR_OUT_OF_MEMORY);
}

TEST(Failures, OfMemoryThatLastLeaveAllSafeToDestroy) {
  failEachInTurn(faultyVulkan(MYR_TIER_MOBILE, true), {.lasting = true}, MYR_ERROR_OUT_OF_MEMORY);
}

TEST(Failures, OfTheDeviceComeBackAsErrors) {
  failEachInTurn(faultyVulkan(MYR_TIER_DESKTOP, false), {.lasting = true, .result = VK_ERROR_DEVICE_LOST},
                 MYR_ERROR_DEVICE);
}

}  // namespace
}  // namespace test::this_file
