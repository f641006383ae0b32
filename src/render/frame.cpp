#include "render/frame.h"

#include <algorithm>

namespace myr::render {
namespace {

/// Empty queues, each with the fixed part of its indirect command.
layout::Counters emptyCounters() {
  layout::Counters counters{};
  std::ranges::fill(counters.queues, layout::Queue{.width = 1, .depth = 1});
  counters.queues[layout::kRequestQueue].work = 1;  // its first workgroup reports the totals
  for (const std::uint32_t phase : {layout::kEarly, layout::kLate}) {
    counters.queues[layout::binQueue(phase, layout::kLargeBin)].width = layout::kRasterSlices;
    for (const std::uint32_t bin : {layout::kOneSidedBin, layout::kTwoSidedBin}) {
      counters.queues[layout::binQueue(phase, bin)] = {.width = 3 * layout::kMaxClusterTriangles};
    }
  }
  return counters;
}

void reset(const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  SceneBuffers& scene = *context.scene;
  commands.use({{&scene.constants, gpu::kCopyTo}, {&scene.counters, gpu::kCopyTo}});
  commands.update(scene.constants, *context.constants);
  commands.update(scene.counters, emptyCounters());
}

void clear(const ViewContext& context) {
  context.commands->use({{&context.view->pixels, gpu::kCopyTo}});
  context.commands->zero(context.view->pixels);
}

}  // namespace

layout::ViewConstants makeConstants(const SceneBuffers& scene, const View& view, const ViewSettings& settings,
                                    std::uint32_t instance_count, const gpu::Buffer& report) {
  const Camera& camera = settings.camera;
  const glm::dvec2 half_extent = camera.halfExtent(view.size);
  layout::ViewConstants constants{
      .clip_from_relative = camera.clipFrom(camera.position, view.size),
      .history_from_relative = view.pyramid_camera.value_or(camera).clipFrom(camera.position, view.size),
      .eye = camera.eye(view.size),
      .right = camera.world_from_camera[0] * half_extent.x,
      .pixel_error = settings.pixel_error,
      .down = camera.world_from_camera[1] * -half_extent.y,
      .hardware_pixels = settings.hardware_pixels,
      .size = view.size,
      .pitch = view.pitch(),
      .mode = settings.mode,
      .has_history = settings.occlusion && view.pyramid_camera ? 1U : 0U,
      .instance_count = instance_count,
      .capacity = scene.plan.capacity(),
      .detail_capacity = scene.plan.detail_capacity,
      .request_capacity = scene.plan.request_capacity,
      .scout_turn =
          view.is_moving && !settings.prefetch ? view.moving_frames % layout::kScoutTurns : layout::kScoutTurns,
      .pool = scene.pool.address(),
      .instances = scene.instances.address(),
      .work = scene.work.address(),
      .counters = scene.counters.address(),
      .pixels = view.pixels.address(),
      .pyramid = view.pyramid.address(),
      .report = report.address(),
  };
  std::ranges::copy(view.pyramid_levels, std::begin(constants.pyramid_levels));
  return constants;
}

std::uint32_t recordView(const ViewPasses& passes, const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  std::uint32_t draw_calls = 0;

  commands.pass("cull_early", [&] {
    reset(context);
    passes.cull.record(context, layout::kEarly);
  });
  commands.pass("clear", [&] { clear(context); });
  commands.pass("raster_early", [&] { draw_calls += passes.raster.record(context, layout::kEarly); });
  if (context.settings->occlusion) {
    // One pyramid serves both this frame's late phase and the next frame's early one. It lacks what the late phase
    // adds, which only means that those few clusters hide nothing until a frame later.
    commands.pass("pyramid", [&] { passes.pyramid.record(context); });
    commands.pass("cull_late", [&] { passes.cull.record(context, layout::kLate); });
    commands.pass("raster_late", [&] { draw_calls += passes.raster.record(context, layout::kLate); });
    context.view->pyramid_camera = context.settings->camera;
  }
  commands.pass("report", [&] { passes.report.record(context); });
  if (!context.settings->prefetch) commands.pass(kShadePassName, [&] { passes.shade.record(context); });
  return draw_calls;
}

}  // namespace myr::render
