#include "render/frame.h"

#include <algorithm>

namespace myr::render {
namespace {

/// Empty queues, each with the fixed part of its indirect command.
layout::Counters emptyCounters(const ViewContext& context) {
  layout::Counters counters{};
  std::ranges::fill(counters.queues, layout::Queue{.width = 1, .depth = 1});
  counters.queues[layout::kRequestQueue].work = 1;  // its first workgroup reports the totals
  counters.queues[layout::kSpilledScreenQueue] = {.width = 3};
  for (const std::uint32_t phase : {layout::kEarly, layout::kLate}) {
    for (const std::uint32_t list : {layout::kSolidList, layout::kMixedList})
      counters.queues[layout::listQueue(phase, list)] = {.work = 1};
    counters.queues[layout::binQueue(phase, layout::kLargeBin)].width = layout::kRasterSlices;
    if (context.has(layout::kHardwareFeatures)) counters.queues[layout::impostorQueue(phase)] = {.width = 6};
    for (std::uint32_t bin = 0; bin < layout::kBinCount; ++bin) {
      const std::uint32_t triangles = layout::trianglesOfBin(context.constants.features, bin);
      if (triangles == 0) continue;
      counters.queues[layout::binQueue(phase, bin)] = layout::drawsMeshes(context.constants.features)
                                                          ? layout::Queue{.width = layout::kMeshRow, .depth = 1}
                                                          : layout::Queue{.width = 3 * triangles};
    }
    for (std::uint32_t shader = 0; context.has(layout::kForwardFeature) && shader < layout::kShaderCount; ++shader) {
      counters.queues[layout::shaderQueue(phase, shader)] = {.width = 3 * layout::kMaxClusterTriangles};
    }
  }
  return counters;
}

void reset(const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  commands.use({{&context.buffers->constants, gpu::kCopyTo}, {&context.buffers->counters, gpu::kCopyTo}});
  commands.update(context.buffers->constants, context.constants);
  commands.update(context.buffers->counters, emptyCounters(context));
}

void clear(const ViewContext& context, gpu::Buffer& buffer) {
  context.commands->use({{&buffer, gpu::kCopyTo}});
  context.commands->fill(buffer, 0);
}

/// Readies what a view is drawn into. Attachments are cleared as they are drawn to.
void clearView(const ViewPasses& passes, const ViewContext& context) {
  View& view = *context.view;
  for (OwnAttachments* own : {view.forward_attachments.get(), view.id_attachments.get()}) {
    if (own == nullptr) continue;
    context.commands->prepare(own->color);
    context.commands->prepare(own->depth);
  }
  const bool forward = context.has(layout::kForwardFeature);
  // A forward view spills into what it read back for its pyramid, if it has one.
  const bool spills_into_nothing = forward && context.listsTriangles() && !context.settings->occlusion;
  if (context.has(layout::kHostDepthFeature) && !forward) {
    passes.depth.read(context);
  } else if (!context.has(layout::kHardwareFeatures) || spills_into_nothing) {
    clear(context, view.pixels);
  }
  if (context.has(layout::kOverdrawFeature)) clear(context, view.colors);
  if (context.constants.layers != 0) view.layers.reset(*context.commands, view.size);
}

std::uint32_t rasterise(const ViewPasses& passes, const ViewContext& context, std::uint32_t phase) {
  const auto spill = [&] { return phase + 1 == context.phaseCount() ? passes.spill.record(context) : 0; };
  if (context.has(layout::kForwardFeature)) {
    const std::uint32_t calls = spill();  // first, since the draws shade what it leaves
    return calls + passes.forward.record(context, phase);
  }
  if (!context.has(layout::kMobileFeature)) return passes.raster.record(context, phase);
  const std::uint32_t calls = passes.mobile_raster.record(context, phase);
  return calls + spill();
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
    draw_calls = rasterise(passes, context, layout::kEarly);
  });
  return draw_calls;
}

/// Culls and draws in two phases, in either pipeline.
std::uint32_t recordVisibility(const ViewPasses& passes, const ViewContext& context) {
  gpu::Commands& commands = *context.commands;
  View& view = *context.view;
  const bool forward = context.has(layout::kForwardFeature);
  std::uint32_t draw_calls = 0;
  const auto draw = [&](std::uint32_t phase) { draw_calls += rasterise(passes, context, phase); };

  commands.bind(*context.descriptors);
  commands.pass("cull_early", [&] {
    reset(context);
    passes.cull.record(context, layout::kEarly);
  });
  commands.pass("clear", [&] { clearView(passes, context); });
  commands.pass("raster_early", [&] { draw(layout::kEarly); });
  if (context.settings->occlusion) {
    // One pyramid serves both this frame's late phase and the next frame's early one. It lacks what the late phase
    // adds, which only means that those few clusters hide nothing until a frame later.
    commands.pass("pyramid", [&] {
      if (forward) passes.depth.read(context);
      passes.pyramid.record(context);
    });
    commands.pass("cull_late", [&] { passes.cull.record(context, layout::kLate); });
    commands.pass("raster_late", [&] { draw(layout::kLate); });
    view.pyramid_camera = context.settings->camera;
  }
  if (context.has(layout::kMobileFeature) && context.constants.layers != 0) {
    commands.pass("name_layers", [&] {
      draw_calls += forward ? passes.forward.nameLayers(context) : passes.mobile_raster.nameLayers(context);
    });
  }
  commands.pass("report", [&] { passes.report.record(context); });
  return draw_calls;
}

}  // namespace

ViewPasses::ViewPasses(gpu::Pipelines& pipelines, const ViewKind& view_kind)
    : kind(view_kind),
      cull(pipelines, kind.features),
      raster(pipelines, kind.features),
      mobile_raster(pipelines, kind),
      spill(pipelines, kind.features),
      depth(pipelines, kind),
      forward(pipelines, kind),
      pyramid(pipelines),
      receivers(pipelines, kind.features),
      shade(pipelines, kind.features),
      compose(pipelines, kind),
      report(pipelines, kind.features) {}

void ViewPasses::compile(HostShader& shader) const {
  const bool is_forward = kind.has(layout::kForwardFeature);
  if (!kind.has(layout::kHostShadersFeature) || !shader.suits(is_forward)) return;
  is_forward ? forward.pipelineOf(shader) : shade.pipelineOf(shader);
}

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
    commands.pass("shade", [&] {
      if (context.settings->targets.depth != VK_NULL_HANDLE) passes.depth.read(context);
    });
  } else {
    draw_calls += recordVisibility(passes, context);
    if (casters != nullptr) {
      commands.pass("shadow_receivers", [&] { passes.receivers.record(context); });
      draw_calls += recordShadows(*casters);
      commands.bind(*context.descriptors);
    }
    commands.pass("shade", [&] { passes.shade.record(context); });
  }
  commands.pass("compose", [&] {
    passes.compose.record(context);
    passes.depth.write(context);
    ReportPass::publish(context);
    if (casters != nullptr) ReportPass::publish(casters->context);
  });
  return draw_calls;
}

void recordRays(const QueryPasses& passes, const ViewContext& context, InstanceTree& tree, gpu::Tracked& hits) {
  context.commands->bind(*context.descriptors);
  reset(context);
  passes.rays.build(context, tree);
  passes.rays.cast(context, tree, hits);
  passes.report.record(context);
  ReportPass::publish(context);
}

}  // namespace myr::render
