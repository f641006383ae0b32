#include "render/frame.h"

#include <algorithm>
#include <bit>

namespace myr::render {
namespace {

/// Empty queues, each with the fixed part of its indirect command.
layout::Counters emptyCounters(bool forward) {
  layout::Counters counters{};
  std::ranges::fill(counters.queues, layout::Queue{.width = 1, .depth = 1});
  counters.queues[layout::kRequestQueue].work = 1;  // its first workgroup reports the totals
  for (const std::uint32_t phase : {layout::kEarly, layout::kLate}) {
    counters.queues[layout::binQueue(phase, layout::kLargeBin)].width = layout::kRasterSlices;
    if (forward) counters.queues[layout::impostorQueue(phase)] = {.width = 6};
    for (std::uint32_t bin = 0; bin < layout::kBinCount; ++bin) {
      if (!forward && bin != layout::kOneSidedBin && bin != layout::kTwoSidedBin) continue;
      counters.queues[layout::binQueue(phase, bin)] = {.width = 3 * layout::kMaxClusterTriangles};
    }
  }
  return counters;
}

void reset(const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  commands.use({{&context.buffers->constants, gpu::kCopyTo}, {&context.buffers->counters, gpu::kCopyTo}});
  commands.update(context.buffers->constants, context.constants);
  commands.update(context.buffers->counters, emptyCounters(context.has(layout::kForwardFeature)));
}

void clear(const ViewContext& context, gpu::Buffer& buffer) {
  context.commands->use({{&buffer, gpu::kCopyTo}});
  context.commands->fill(buffer, 0);
}

/// Leaves the casters' descriptors bound.
std::uint32_t recordShadows(const PreparedView& casters) {
  const ViewPasses& passes = *casters.passes;
  const ViewContext& context = casters.context;
  gpu::Commands& commands = *context.commands;
  std::uint32_t draw_calls = 0;
  commands.bind(*context.descriptors);
  commands.pass("shadow_cull", [&] {
    reset(context);
    passes.cull.record(context, layout::kEarly);
    passes.report.record(context);
  });
  commands.pass("shadow_raster", [&] {
    clear(context, context.view->pixels);
    draw_calls = passes.raster.record(context, layout::kEarly);
  });
  return draw_calls;
}

/// Culls and draws in two phases, in either pipeline.
std::uint32_t recordVisibility(const ViewPasses& passes, const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  View& view = *context.view;
  const bool forward = context.has(layout::kForwardFeature);
  std::uint32_t draw_calls = 0;
  const auto draw = [&](std::uint32_t phase) {
    draw_calls += forward ? passes.forward.record(context, phase) : passes.raster.record(context, phase);
  };

  commands.bind(*context.descriptors);
  commands.pass("cull_early", [&] {
    reset(context);
    passes.cull.record(context, layout::kEarly);
  });
  commands.pass("clear", [&] {
    if (!forward) clear(context, view.pixels);
    if (context.has(layout::kOverdrawFeature)) clear(context, view.colors);
    if (view.layers.size() > 0 && std::exchange(view.layers_are_fresh, false)) clear(context, view.layers);
  });
  commands.pass("raster_early", [&] { draw(layout::kEarly); });
  if (context.settings->occlusion) {
    // One pyramid serves both this frame's late phase and the next frame's early one. It lacks what the late phase
    // adds, which only means that those few clusters hide nothing until a frame later.
    commands.pass("pyramid", [&] {
      if (forward) passes.forward.gatherDepth(context);
      passes.pyramid.record(context);
    });
    commands.pass("cull_late", [&] { passes.cull.record(context, layout::kLate); });
    commands.pass("raster_late", [&] { draw(layout::kLate); });
    view.pyramid_camera = context.settings->camera;
  }
  commands.pass("report", [&] { passes.report.record(context); });
  return draw_calls;
}

}  // namespace

ViewPasses::ViewPasses(gpu::Pipelines& pipelines, std::uint32_t features)
    : cull(pipelines, features),
      raster(pipelines, features),
      forward(pipelines, features),
      pyramid(pipelines),
      receivers(pipelines, features),
      shade(pipelines, features),
      compose(pipelines, features),
      report(pipelines, features) {}

Stage stageOfPass(std::string_view name) {
  if (name.starts_with("shadow_")) return Stage::kShadows;
  return name == "shade" || name == "compose" ? Stage::kShading : Stage::kVisibility;
}

std::uint32_t recordView(const PreparedView& view, const PreparedView* casters) {
  const ViewPasses& passes = *view.passes;
  const ViewContext& context = view.context;
  gpu::Commands& commands = *context.commands;
  std::uint32_t draw_calls = 0;

  if (context.has(layout::kForwardFeature)) {
    if (casters != nullptr) draw_calls += recordShadows(*casters);
    draw_calls += recordVisibility(passes, context);
    commands.pass("shade", [&] { passes.forward.gather(context); });
  } else {
    draw_calls += recordVisibility(passes, context);
    if (casters != nullptr) {
      commands.pass("shadow_receivers", [&] { passes.receivers.record(context); });
      draw_calls += recordShadows(*casters);
      commands.bind(*context.descriptors);
    }
    commands.pass("shade", [&] { passes.shade.record(context); });
  }
  commands.pass("compose", [&] { passes.compose.record(context); });
  return draw_calls;
}

void recordRays(const QueryPasses& passes, const ViewContext& context, InstanceTree& tree, gpu::Tracked& hits) {
  context.commands->bind(*context.descriptors);
  reset(context);
  passes.rays.build(context, tree);
  passes.rays.cast(context, tree, hits);
  passes.report.record(context);
}

}  // namespace myr::render
