#include "render/views/draw.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "render/views/splitting.h"

namespace myr::render {
namespace {

/// At most, of a traversal and its casters together.
constexpr std::uint32_t kPassesOfATraversal = 20;

void addTimes(std::vector<gpu::PassTime>& sums, const std::vector<gpu::PassTime>& times) {
  for (const gpu::PassTime& time : times) {
    const auto found =
        std::ranges::find_if(sums, [&](const auto& sum) { return std::string_view(sum.name) == time.name; });
    if (found == sums.end()) {
      sums.push_back(time);
    } else {
      found->milliseconds += time.milliseconds;
    }
  }
}

}  // namespace

Draw::Draw(const Shared& shared)
    : shared_(shared), descriptors_(shared.context->set_layout), caster_descriptors_(shared.context->set_layout) {}

std::uint32_t Draw::traversalCount() const {
  return divideRoundingUp(static_cast<std::uint32_t>(arrays_.views.size()), views_at_once_);
}

std::uint64_t Draw::totalsOffset(std::uint32_t traversal, bool of_casters) {
  return sizeof(layout::Pick) + (sizeof(layout::Totals) * ((2 * traversal) + (of_casters ? 1 : 0)));
}

void Draw::prepare(std::shared_ptr<View> view, const DrawSettings& settings, const Passes& passes, Frame& frame,
                   bool follows) {
  const ViewKind& kind = passes.of_views->kind;
  const gpu::Device& device = shared_.context->device;
  view_ = std::move(view);
  view_->provideFor(device, kind);
  passes_ = passes;
  follows_ = follows;
  is_converging_ = std::ranges::any_of(settings.shots, [](const Shot& shot) { return shot.history.is_converging; });
  light_runs_.clear();
  if (passes.of_lights != nullptr)
    light_runs_ = shared_.light_maps->plan(frame, shared_.scene->constants.shaping_shaders != 0);
  arrays_ = ViewArrays(*view_, settings, kind, *shared_.worlds);
  views_at_once_ =
      viewsAtOnce(*view_, kind, settings, shared_.scene->plan, frame.instance_count, arrays_.instances_per_view);
  list_capacity_ = shared_.work->triangles.capacity();
  pixel_error_ = settings.cut.pixel_error;
  pick_eye_.reset();
  if (settings.pick && kind.has(layout::kViewPick))
    pick_eye_ = settings.shots[settings.grid.viewAt(*settings.pick) - settings.first_view].aim.camera.position;

  const std::uint32_t room = std::bit_ceil(traversalCount() + static_cast<std::uint32_t>(light_runs_.size()));
  if (report_.size() < totalsOffset(room, false))
    report_ = {device, totalsOffset(room, false), gpu::Memory::kMapped, "report"};
  if (shared_.context->is_timed && (!timer_ || timer_->capacity() < room * kPassesOfATraversal))
    timer_.emplace(device, room * kPassesOfATraversal);
  std::ranges::fill(report_.mapped().first(totalsOffset(room, false)), std::byte{0});
  report_.forgetUses();
  writeDescriptors(settings.targets);
}

void Draw::writeDescriptors(const Targets& targets) {
  gpu::Bindings bindings = shared_.scene->bindings;
  bindings.constants = &shared_.work->of_casters.constants;
  if (passes_.of_casters != nullptr || passes_.of_lights != nullptr) caster_descriptors_.write(bindings);

  const auto bind = [&](VkImageView& binding, std::uint32_t target) {
    if (targets.has(target)) binding = targets.images[target];
  };
  for (std::uint32_t i = 0; i < gpu::kSurfaceBindings; ++i) bind(bindings.surface_targets[i], i);
  bind(bindings.surface_targets[layout::kEmissiveTarget], layout::kLinearTarget);
  bind(bindings.id_target, layout::kIdTarget);
  bind(bindings.color_target, layout::kColorTarget);
  bind(bindings.depth_target, layout::kDepthTarget);
  bindings.constants = &shared_.work->of_views.constants;
  bindings.host_depth = targets.depth_attachment;
  if (view_->shape.samples_host_color) bindings.color_attachment = targets.color_attachment;
  if (const OwnAttachments* own = view_->attachmentsFor(passes_.of_views->kind)) {
    bindings.color_attachment = own->color.view();
    bindings.depth_attachment = own->depth.view();
  }
  descriptors_.write(bindings);
}

void Draw::record(VkCommandBuffer command_buffer, const DrawSettings& settings, const Frame& frame) {
  gpu::Commands commands(shared_.context->pipelines, command_buffer, timer_ ? &*timer_ : nullptr);
  draw_calls_ = 0;
  shared_.feedback->open(commands, frame);
  if (!light_runs_.empty()) commands.pass("shadow_lights", [&] { recordLights(commands, settings, frame); });
  for (std::uint32_t number = 0; number < traversalCount(); ++number)
    recordTraversal(commands, number, settings, frame);
  commands.use({{&report_, gpu::kHostRead}});
  shared_.feedback->publish(commands, frame);
}

Traversal Draw::makeTraversal(gpu::Commands& commands, const DrawSettings& settings, const Frame& frame) {
  return {.commands = &commands,
          .frame = &frame,
          .scene = shared_.scene,
          .work = shared_.work,
          .targets = &settings.targets,
          .report = &report_,
          .view = view_.get(),
          .buffers = &shared_.work->of_casters,
          .descriptors = &caster_descriptors_};
}

void Draw::recordLights(gpu::Commands& commands, const DrawSettings& settings, const Frame& frame) {
  LightMaps& maps = *shared_.light_maps;
  maps.begin(commands, frame, shared_.work->of_casters.constants, shared_.scene->scratch);
  std::uint32_t number = traversalCount();
  for (const LightMaps::Run& run : light_runs_) {
    Traversal lights = makeTraversal(commands, settings, frame);
    lights.kind = passes_.of_lights->kind;
    lights.visibility = maps.maps();
    lights.first_view = run.first;
    lights.views = maps.viewsOf(run);
    setConstants(lights, settings, arrays_);
    maps.describe(run, frame, lights.constants);
    lights.constants.totals = report_.address() + totalsOffset(number++, true);
    draw_calls_ += recordLightMaps({passes_.of_lights, &lights});
  }
}

bool Draw::readLights(const Frame& frame, ViewStats& stats) const {
  bool was_crowded = false;
  std::uint32_t number = traversalCount();
  for (const LightMaps::Run& run : light_runs_) {
    const layout::Totals totals = readTotals(number++, true);
    stats.shadow_triangles += totals.drawn_triangles;
    stats.drawn_light_maps += totals.drawn_maps;
    shared_.work->triangles.noteWanted(totals.batched_triangles, list_capacity_);
    was_crowded = shared_.light_maps->readBack(frame, run, totals) || was_crowded;
  }
  return was_crowded;
}

void Draw::recordTraversal(gpu::Commands& commands, std::uint32_t number, const DrawSettings& settings,
                           const Frame& frame) {
  const std::size_t first = std::size_t{number} * views_at_once_;
  const std::size_t count = std::min<std::size_t>(views_at_once_, arrays_.views.size() - first);
  Traversal views = makeTraversal(commands, settings, frame);
  views.kind = passes_.of_views->kind;
  views.buffers = &shared_.work->of_views;
  views.descriptors = &descriptors_;
  views.visibility = &view_->visibility;
  views.first_view = settings.first_view + static_cast<std::uint32_t>(first);
  views.views = std::span(arrays_.views).subspan(first, count);
  views.clip_planes = arrays_.planes_of_views.of(first, count);
  setConstants(views, settings, arrays_);
  views.constants.totals = report_.address() + totalsOffset(number, false);
  views.constants.pick = report_.address();
  if (passes_.of_lights != nullptr && frame.casting_lights) {
    views.light_maps = &shared_.light_maps->maps()->pixels;
    views.constants.light_maps = shared_.light_maps->forShading();
  }

  Traversal casters = makeTraversal(commands, settings, frame);
  if (passes_.of_casters != nullptr) {
    casters.kind = passes_.of_casters->kind;
    casters.visibility = &view_->shadows->maps;
    casters.views = std::span(arrays_.casters).subspan(first * layout::kCascadeCount, count * layout::kCascadeCount);
    casters.clip_planes = arrays_.planes_of_casters.of(first * layout::kCascadeCount, count * layout::kCascadeCount);
    setConstants(casters, settings, arrays_);
    casters.constants.totals = report_.address() + totalsOffset(number, true);
    joinCasters(views, casters);
  }
  const PlannedTraversal of_casters{passes_.of_casters, &casters};
  draw_calls_ += recordViews({passes_.of_views, &views}, passes_.of_casters != nullptr ? &of_casters : nullptr,
                             number + 1 == traversalCount() ? shared_.feedback : nullptr);
}

layout::Totals Draw::readTotals(std::uint32_t traversal, bool of_casters) const {
  layout::Totals totals{};
  std::memcpy(&totals, &report_.mapped()[totalsOffset(traversal, of_casters)], sizeof totals);
  return totals;
}

bool Draw::readBack(const Frame& frame, bool lacked_tiles) {
  const std::shared_ptr<View> view = std::exchange(view_, nullptr);
  // The parts of a batch that one frame draws count as one draw.
  const bool adds = view->stats.frame == frame.number && arrays_.views.size() < view->shape.count;
  ViewStats stats = adds ? std::move(view->stats)
                         : ViewStats{.frame = frame.number, .uploads_seen = frame.uploads_seen, .complete = true};
  if (follows_ && !adds) stats.passes = std::move(view->stats.passes);
  stats.draw_calls += draw_calls_;
  stats.traversals += traversalCount();
  if (timer_) addTimes(stats.passes, timer_->read());
  float worst_error = 0.0F;
  double views_that_fit = adds ? view->views_that_fit.value_or(kMaxViews) : kMaxViews;
  bool was_crowded = false;
  for (std::uint32_t i = 0; i < traversalCount(); ++i) {
    const layout::Totals own = readTotals(i, false);
    const layout::Totals cast = readTotals(i, true);
    stats.drawn_clusters += own.drawn_clusters;
    stats.drawn_triangles += own.drawn_triangles;
    stats.spilled_triangles += own.spilled_triangles;
    stats.drawn_impostors += own.drawn_impostors;
    stats.shadow_triangles += cast.drawn_triangles;
    stats.achieved_error = std::max(stats.achieved_error, own.achieved_error);
    worst_error = std::max({worst_error, own.achieved_error, cast.achieved_error});

    const auto count =
        std::min(views_at_once_, static_cast<std::uint32_t>(arrays_.views.size()) - (i * views_at_once_));
    const float load = std::max(own.load, cast.load);
    views_that_fit = std::min(views_that_fit, viewsThatFit(count, load));
    const bool outgrew_list =
        shared_.work->triangles.noteWanted(std::max(own.batched_triangles, cast.batched_triangles), list_capacity_);
    was_crowded = was_crowded || (count > 1 && load > 1.0F) || outgrew_list;
  }
  was_crowded = readLights(frame, stats) || was_crowded;
  const bool has_all_light = passes_.of_lights == nullptr || shared_.light_maps->areComplete(frame);
  stats.is_converging |= is_converging_;
  stats.complete = stats.complete && has_all_light && !is_converging_ && !frame.loading_assets && !lacked_tiles &&
                   !was_crowded && worst_error <= pixel_error_;
  view->stats = std::move(stats);
  view->views_that_fit = views_that_fit;
  if (pick_eye_) {
    view->picked = {frame.number, frame.changes.batch, *pick_eye_};
    std::memcpy(&view->picked.pick, report_.mapped().data(), sizeof view->picked.pick);
  }
  return was_crowded;
}

}  // namespace myr::render
