// Compiling ahead, on a driver that draws nothing and counts the pipelines that it is asked for.
#include <myriad/compile_ahead.h>
#include <myriad/material_shader.h>
#include <myriad/paint.h>
#include <myriad/pieces.h>
#include <myriad/pose.h>

#include "api/faults.h"
#include "layout/work.h"
#include "support/plants.h"

namespace test::this_file {
namespace {

/// Only what the renderer itself reads of a shader that cuts out: a header, its stage, and its marks.
constexpr auto forgeShader(std::uint32_t model) {
  constexpr std::uint32_t kEntryPoint = (2U << 16U) | 15U;
  constexpr std::uint32_t kDecorate = (4U << 16U) | 71U;
  return std::to_array<std::uint32_t>({0x07230203, 0, 0, 0, 0, kEntryPoint, model, kDecorate, 1, 1,
                                       myr::layout::kShaderRevision, kDecorate, 2, 1, myr::layout::kCutsOutMark});
}

/// A plant, and a blended, textured mesh of one piece.
Model makeProps() {
  Model model = emptyModel();
  MyrMaterial mapped{.alpha_mode = MYR_ALPHA_BLEND, .base_color = {1.0F, 1.0F, 1.0F, 0.5F}};
  mapped.base_color_map = {
      .present = true, .image = model.addImage({4, 4}, MYR_IMAGE_COLOR, [](glm::uvec2) { return glm::u8vec4(200); })};
  Mesh panel = makePanel(2, model.addMaterial(mapped));
  panel.joints.resize(panel.positions.size(), {0, 0});
  panel.weights.resize(panel.positions.size(), {1.0F, 0.0F});
  for (const Mesh& mesh : {makeTree(), panel}) model.place(model.addMesh(mesh), glm::dmat4(1.0));
  return model;
}

/// It runs the renderer's tasks itself, so that the driver's count for this thread has them all.
class CompileAhead : public testing::TestWithParam<MyrTier> {
 protected:
  CompileAhead() {
    faults() = {};
    const MyrTasks own{
        .start = [](void* user, void (*task)(void*),
                    void* argument) { static_cast<CompileAhead*>(user)->tasks.emplace_back(task, argument); },
        .user = this};
    const MyrRendererDesc desc{.struct_size = sizeof desc, .vulkan = &vulkan, .budget_bytes = 1U << 20U, .tasks = own};
    renderer = app::get<MyrRenderer*>(myrCreateRenderer, &desc);
    for (MyrViewDesc& view : views)
      std::tie(view.struct_size, view.width, view.height) = std::tuple(sizeof view, 16, 16);
    static constexpr std::array kCodes{forgeShader(5), forgeShader(4), forgeShader(0)};
    constexpr std::uint64_t kBytes = sizeof kCodes[0];
    const MyrShaderDesc code{.struct_size = sizeof code,
                             .compute_code = kCodes[0].data(),
                             .compute_bytes = kBytes,
                             .fragment_code = kCodes[1].data(),
                             .fragment_bytes = kBytes,
                             .vertex_code = kCodes[2].data(),
                             .vertex_bytes = kBytes,
                             .depth_code = kCodes[1].data(),
                             .depth_bytes = kBytes};
    shader = app::get<MyrShaderId>(myrCreateShader, renderer, &code);
  }

  void TearDown() override {
    runTasks();
    myrDestroyRenderer(renderer);
  }

  void runTasks() {
    while (!tasks.empty()) {
      for (const auto& [task, argument] : std::exchange(tasks, {})) task(argument);
    }
  }

  [[nodiscard]] MyrRendererStats stats() const { return app::get<MyrRendererStats>(myrGetRendererStats, renderer); }

  /// Draws each view with every choice of options that it allows.
  void frame() {
    auto* commands = reinterpret_cast<VkCommandBuffer>(this);
    auto* image = reinterpret_cast<VkImageView>(this);
    const MyrPlane plane{.normal = {0, 1, 0}};
    const MyrGBuffer gbuffer{.struct_size = sizeof gbuffer, .motion = image};
    const auto number = app::get<std::uint64_t>(myrBeginFrame, renderer, commands);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      for (std::uint32_t choice = 0; choice < 64; ++choice) {
        const auto has = [&](std::uint32_t bit) { return (choice >> bit) % 2 != 0; };
        const MyrCamera camera{
            .struct_size = sizeof camera, .clip_planes = &plane, .clip_plane_count = has(0) ? 1U : 0U};
        const bool debugs = has(1) && views[i].output == MYR_OUTPUT_PICTURE;
        const MyrDrawDesc draw{.struct_size = sizeof draw,
                               .mode = debugs ? MYR_MODE_OVERDRAW : MYR_MODE_SHADED,
                               .view = ids[i],
                               .camera = &camera,
                               .depth = image,
                               .gbuffer = has(2) && i == 0 && !debugs ? &gbuffer : nullptr,
                               .depth_attachment = views[i].depth_format != VK_FORMAT_UNDEFINED ? image : nullptr,
                               .color_attachment = views[i].color_format != VK_FORMAT_UNDEFINED ? image : nullptr,
                               .max_triangles = has(3) ? 10'000U : 0U,
                               .prefetch = has(4),
                               .pick = has(5)};
        app::call(myrDrawView, renderer, commands, &draw);
      }
    }
    app::call(myrCompleteFrame, renderer, number);
    runTasks();
  }

  /// Takes up one feature after another, with a frame after each.
  void play() {
    for (const MyrViewDesc& view : views) ids.push_back(app::get<MyrViewId>(myrCreateView, renderer, &view));
    frame();
    const MyrInstanceOptions options{.struct_size = sizeof options, .shader = shader};
    const MyrInstanceDesc desc{.struct_size = sizeof desc,
                               .mesh = 1,
                               .asset = app::get<MyrAssetId>(myrLoadAsset, renderer, built.asset.get()),
                               .options = &options};
    const auto instance = app::get<MyrInstanceId>(myrAddInstance, renderer, &desc);
    frame();
    const MyrPoseDesc pose{sizeof pose, 1, 0};
    app::get<MyrPoseId>(myrCreatePose, renderer, &pose);
    frame();
    const MyrLiveryDesc paint{.struct_size = sizeof paint};
    app::get<MyrLiveryId>(myrCreateLivery, renderer, &paint);
    frame();
    app::call(myrSetPieceHidden, renderer, instance, 0U, true);
    frame();
    const MyrPlantStep step{.struct_size = sizeof step, .seconds = 0.1F};
    app::call(myrStepPlants, renderer, &step);
    frame();
    const MyrRay ray = rayBetween({}, {1.0, 0.0, 0.0});
    const MyrQueryDesc rays{.struct_size = sizeof rays, .ray_count = 1, .rays = &ray};
    app::get<MyrQueryId>(myrCastRays, renderer, &rays);
    frame();
  }

  static constexpr VkFormat kDepth = VK_FORMAT_D32_SFLOAT;
  static constexpr VkFormat kColor = VK_FORMAT_R16G16B16A16_SFLOAT;
  std::array<MyrViewDesc, 6> views{
      {{.shadow_size = 64, .temporal_antialiasing = true},
       {.pipeline = MYR_PIPELINE_FORWARD, .samples = 4, .shadow_size = 64},
       {.output = MYR_OUTPUT_GBUFFER, .depth_format = kDepth},
       {.pipeline = MYR_PIPELINE_FORWARD,
        .output = MYR_OUTPUT_ATTACHMENTS,
        .depth_format = kDepth,
        .color_format = kColor},
       {.output = MYR_OUTPUT_DEPTH, .depth_format = kDepth},
       {.shadow_size = 64, .output = MYR_OUTPUT_BLENDED, .depth_format = kDepth, .color_format = kColor}}};
  Built built{makeProps(), kAsFoliage};
  MyrVulkan vulkan = faultyVulkan(GetParam(), false);
  std::vector<std::pair<void (*)(void*), void*>> tasks;
  MyrRenderer* renderer = nullptr;
  MyrShaderId shader{};
  std::vector<MyrViewId> ids;
};

TEST_P(CompileAhead, LeavesNoCallAnythingToCompile) {
  const MyrAsset* asset = built.asset.get();
  const MyrCompileDesc desc{.struct_size = sizeof desc,
                            .features = MYR_FEATURE_PAINT | MYR_FEATURE_POSES | MYR_FEATURE_PIECES |
                                        MYR_FEATURE_PLANTS | MYR_FEATURE_RAYS | MYR_FEATURE_PICKS |
                                        MYR_FEATURE_TRIANGLE_CAPS | MYR_FEATURE_CLIP_PLANES | MYR_FEATURE_PREFETCH |
                                        MYR_FEATURE_PICTURE_GBUFFERS | MYR_FEATURE_DEBUG_MODES,
                            .view_count = static_cast<std::uint32_t>(views.size()),
                            .asset_count = 1,
                            .views = views.data(),
                            .assets = &asset};
  const std::int64_t at_start = faults().pipelines;
  app::call(myrCompileAhead, renderer, &desc);
  EXPECT_EQ(faults().pipelines, at_start);
  EXPECT_GT(stats().compile_jobs, 0U);
  runTasks();
  EXPECT_EQ(stats().compile_jobs, 0U);
  const std::int64_t ahead = faults().pipelines;
  play();
  EXPECT_EQ(faults().pipelines, ahead);
  EXPECT_EQ(stats().compiled_in_calls, at_start);
}

TEST_P(CompileAhead, IsMissedInTheStatistics) {
  play();
  EXPECT_GT(faults().pipelines, 100);
  EXPECT_EQ(stats().compiled_in_calls, faults().pipelines);
  const MyrCompileDesc unknown{.struct_size = sizeof unknown, .features = MYR_FEATURE_MATERIAL_MODES << 1U};
  EXPECT_EQ(myrCompileAhead(renderer, &unknown, nullptr), MYR_ERROR_INVALID_ARGUMENT);
}

INSTANTIATE_TEST_SUITE_P(, CompileAhead, testing::Values(MYR_TIER_DESKTOP, MYR_TIER_MOBILE));

}  // namespace
}  // namespace test::this_file
