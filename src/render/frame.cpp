#include "render/frame.h"

#include <algorithm>

namespace myr::render {
namespace {

constexpr std::uint32_t kMostImpostorSlices = 8;

/// Empty queues, each with the fixed part of its indirect command.
layout::Counters emptyCounters(const Traversal& traversal) {
  const ViewKind& kind = traversal.kind;
  layout::Counters counters{};
  std::ranges::fill(counters.queues, layout::Queue{.width = 1, .depth = 1});
  counters.queues[layout::kSpilledScreenQueue] = {.width = 3};
  for (const std::uint32_t phase : {layout::kEarly, layout::kLate}) {
    counters.queues[layout::impostorQueue(phase)] = kind.has(layout::kViewHardwareOnly)
                                                        ? layout::Queue{.width = 6}
                                                        : layout::Queue{.width = kMostImpostorSlices, .depth = 1};
    if (!layout::drawsMeshes(kind.view, kind.device)) continue;
    for (const std::uint32_t bin : {layout::kSolidBin, layout::kMixedBin})
      counters.queues[layout::binQueue(phase, bin)].width = layout::kMeshRow;
  }
  return counters;
}

void writeConstants(const Traversal& traversal) {
  traversal.scene->writeConstants(*traversal.commands, traversal.buffers->constants, traversal.constants);
  traversal.commands->update(traversal.buffers->counters, emptyCounters(traversal));
}

/// Writes the constants and empties the queues of both, behind one barrier. `casters` may be null.
void reset(const Traversal& views, const Traversal* casters) {
  gpu::Commands& commands = *views.commands;
  const auto write = [&](const Traversal& traversal, const gpu::Buffer& array_of_views) {
    writeConstants(traversal);
    if (traversal.has(layout::kViewBatched)) commands.write(array_of_views, std::as_bytes(traversal.views));
    commands.write(traversal.view->clip_planes, std::as_bytes(traversal.clip_planes), traversal.clipPlaneOffset());
  };
  commands.use({{&views.buffers->constants, gpu::kCopyTo},
                {&views.buffers->counters, gpu::kCopyTo},
                {casters != nullptr ? &casters->buffers->constants : nullptr, gpu::kCopyTo},
                {casters != nullptr ? &casters->buffers->counters : nullptr, gpu::kCopyTo}});
  write(views, views.view->views);
  if (casters != nullptr) write(*casters, views.view->shadows->views);
}

void clearPixels(const Traversal& traversal) {
  traversal.visibility->clear(*traversal.commands, traversal.first_view, traversal.constants.view_count,
                              traversal.constants.size.y);
}

/// Readies what the views are drawn into. Attachments are cleared as they are drawn to.
void clearViews(const ViewPasses& passes, const Traversal& traversal) {
  gpu::Commands& commands = *traversal.commands;
  View& view = *traversal.view;
  if (OwnAttachments* own = view.attachmentsFor(traversal.kind)) {
    commands.prepare(own->color);
    commands.prepare(own->depth);
  }
  const bool forward = traversal.has(layout::kViewForward);
  // A forward view spills into what it read back for its pyramid, if it has one.
  const bool spills_into_nothing = forward && traversal.maySpill() && traversal.phaseCount() == 1;
  if (traversal.has(layout::kViewHostDepth) && !forward) {
    passes.depth.read(traversal);
  } else if (!traversal.has(layout::kViewHardwareOnly) || spills_into_nothing) {
    clearPixels(traversal);
  }
  if (traversal.has(layout::kViewOverdraw)) {
    commands.use({{&view.colors, gpu::kCopyTo}});
    commands.fill(view.colors, 0);
  }
  if (traversal.constants.layers != 0) view.layers.reset(commands);
}

void cull(const ViewPasses& passes, const Traversal& traversal, std::uint32_t phase) {
  passes.cull.record(traversal, phase);
  passes.hardware.listTriangles(traversal, phase);
}

std::uint32_t rasterise(const ViewPasses& passes, const Traversal& traversal, std::uint32_t phase) {
  const bool is_last = phase + 1 == traversal.phaseCount();
  const bool forward = traversal.has(layout::kViewForward);
  std::uint32_t calls = 0;
  if (!traversal.has(layout::kViewHardwareOnly)) calls += passes.raster.record(traversal, phase);
  if (is_last && forward) calls += passes.spill.record(traversal);  // first, since the draws shade what it leaves
  calls += passes.hardware.record(traversal, phase);
  if (is_last && !forward) calls += passes.spill.record(traversal);
  if (is_last) calls += passes.hardware.ofHost().drawShaped(traversal);
  return calls;
}

/// Comes after the last culling of a traversal. It waits for nothing that draws, and nothing that draws waits for it.
void report(const ViewPasses& passes, const Traversal& traversal, Feedback* feedback) {
  if (feedback != nullptr) feedback->close(*traversal.commands, *traversal.frame);
  passes.report.record(traversal);
}

/// Leaves the casters' descriptors bound.
std::uint32_t recordShadows(const ViewPasses& passes, const Traversal& casters, Feedback* feedback) {
  gpu::Commands& commands = *casters.commands;
  std::uint32_t draw_calls = 0;
  commands.bind(*casters.descriptors);
  commands.pass("shadow_cull", [&] {
    cull(passes, casters, layout::kEarly);
    report(passes, casters, feedback);
  });
  commands.pass("shadow_raster", [&] {
    clearPixels(casters);
    draw_calls = rasterise(passes, casters, layout::kEarly);
  });
  return draw_calls;
}

/// Culls and draws in two phases, in either pipeline.
std::uint32_t recordVisibility(const ViewPasses& passes, const Traversal& traversal) {
  gpu::Commands& commands = *traversal.commands;
  std::uint32_t draw_calls = 0;
  const auto draw = [&](std::uint32_t phase) { draw_calls += rasterise(passes, traversal, phase); };

  commands.bind(*traversal.descriptors);
  commands.pass("cull_early", [&] { cull(passes, traversal, layout::kEarly); });
  commands.pass("clear", [&] { clearViews(passes, traversal); });
  commands.pass("raster_early", [&] { draw(layout::kEarly); });
  if (traversal.phaseCount() > 1) {
    // One pyramid serves both this frame's late phase and the next frame's early one. It lacks what the late phase
    // adds, which only means that those few clusters hide nothing until a frame later.
    commands.pass("pyramid", [&] {
      if (traversal.has(layout::kViewForward)) passes.depth.read(traversal);
      passes.hzb.record(traversal);
    });
    commands.pass("cull_late", [&] { cull(passes, traversal, layout::kLate); });
    commands.pass("raster_late", [&] { draw(layout::kLate); });
  }
  if (traversal.has(layout::kDeviceMobile) && traversal.constants.layers != 0)
    commands.pass("name_layers", [&] { draw_calls += passes.hardware.nameLayers(traversal); });
  return draw_calls;
}

}  // namespace

ViewPasses::ViewPasses(gpu::Pipelines& pipelines, const ViewKind& view_kind)
    : kind(view_kind),
      stale_maps(pipelines, kind),
      cull(pipelines, kind),
      raster(pipelines, kind),
      hardware(pipelines, kind),
      spill(pipelines, kind),
      depth(pipelines, kind),
      hzb(pipelines, kind),
      receivers(pipelines, kind),
      report(pipelines, kind),
      screen_shade(pipelines, kind),
      shade(pipelines, kind),
      backdrop(pipelines, kind),
      compose(pipelines, kind),
      history(pipelines, kind) {}

void ViewPasses::compile(HostShader& shader) const {
  hardware.ofHost().compile(shader);
  shade.compile(shader);
}

std::vector<std::function<void()>> ViewPasses::compileJobs(gpu::Pipelines& pipelines, const ViewKind& view_kind) {
  const auto jobsOf = [&]<typename... Pass>(std::type_identity<Pass>...) {
    return std::vector<std::function<void()>>{
        [&pipelines, view_kind] { static_cast<void>(Pass(pipelines, view_kind)); }...};
  };
  return jobsOf(std::type_identity<CullPass>(), std::type_identity<RasterPass>(), std::type_identity<HardwarePass>(),
                std::type_identity<ShadePass>(), std::type_identity<ComposePass>());
}

Stage stageOfPass(std::string_view name) {
  if (name.starts_with("shadow_")) return Stage::kShadows;
  constexpr std::array<std::string_view, 6> kShading{"screen_shade", "motion", "shade", "glass", "compose", "history"};
  return std::ranges::count(kShading, name) > 0 ? Stage::kShading : Stage::kVisibility;
}

std::uint32_t recordLightMaps(const PlannedTraversal& maps) {
  const ViewPasses& passes = *maps.passes;
  const Traversal& traversal = *maps.traversal;
  gpu::Commands& commands = *traversal.commands;
  commands.use({{&traversal.buffers->constants, gpu::kCopyTo}, {&traversal.buffers->counters, gpu::kCopyTo}});
  writeConstants(traversal);
  commands.bind(*traversal.descriptors);
  passes.stale_maps.record(traversal);
  cull(passes, traversal, layout::kEarly);
  report(passes, traversal, nullptr);
  return rasterise(passes, traversal, layout::kEarly);
}

std::uint32_t recordViews(const PlannedTraversal& views, const PlannedTraversal* casters, Feedback* feedback) {
  const ViewPasses& passes = *views.passes;
  const Traversal& traversal = *views.traversal;
  gpu::Commands& commands = *traversal.commands;
  const bool forward = traversal.has(layout::kViewForward);
  std::uint32_t draw_calls = 0;

  reset(traversal, casters != nullptr ? casters->traversal : nullptr);
  // The forward pipeline shades as it draws, so its shadows come first. The deferred one finds their receivers first.
  const bool casts_last = casters != nullptr && !forward;
  if (casters != nullptr && forward) draw_calls += recordShadows(*casters->passes, *casters->traversal, nullptr);
  draw_calls += recordVisibility(passes, traversal);
  commands.pass("report", [&] { report(passes, traversal, casts_last ? nullptr : feedback); });
  if (casts_last) {
    commands.pass("shadow_receivers", [&] { passes.receivers.record(traversal); });
    draw_calls += recordShadows(*casters->passes, *casters->traversal, feedback);
    commands.bind(*traversal.descriptors);
  }

  if (passes.screen_shade.isNeeded()) commands.pass("screen_shade", [&] { passes.screen_shade.record(traversal); });
  if (passes.history.tracksMotion()) commands.pass("motion", [&] { passes.history.trackMotion(traversal); });

  // Glass waits for what is opaque. Other layers are shaded beside that.
  const bool refracts = traversal.constants.backdrop != 0;
  commands.pass("shade", [&] {
    passes.shade.prepare(traversal);
    if (!refracts) passes.compose.shadeLayers(traversal);
    passes.shade.record(traversal);
    if (forward && traversal.targets->has(layout::kDepthTarget)) passes.depth.read(traversal);
  });
  if (refracts) {
    commands.pass("glass", [&] {
      passes.backdrop.record(traversal);
      passes.compose.shadeLayers(traversal);
    });
  }
  commands.pass("compose", [&] {
    passes.compose.record(traversal);
    passes.depth.write(traversal);
  });
  if (traversal.constants.history != 0) commands.pass("history", [&] { passes.history.record(traversal); });
  return draw_calls;
}

}  // namespace myr::render
