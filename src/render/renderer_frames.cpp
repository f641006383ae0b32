// The part of the renderer that begins frames and completes them.
#include <algorithm>
#include <cstring>
#include <string_view>

#include "render/passes/plants/plants.h"
#include "render/renderer.h"

namespace myr::render {
namespace {

/// Frames' worth of touches that wait for the host to take them.
constexpr std::size_t kKeptTouchFrames = 16;

/// What a view sees has priorities above 1. This keeps their order, below 1.
void rankAsPrefetch(std::span<layout::Request> requests) {
  for (layout::Request& request : requests) request.priority = 1.0F - (1.0F / (2.0F + std::log2(request.priority)));
}

/// Puts a larger buffer in the place of one, with what that held and then zeros, and leaves the old one in `larger`.
void replace(gpu::Commands& commands, gpu::Buffer& buffer, gpu::Buffer& larger) {
  std::swap(buffer, larger);
  commands.use({{&buffer, gpu::kCopyTo}});
  commands.fill(buffer, 0);
  if (larger.size() == 0) return;
  commands.use({{&larger, gpu::kCopyFrom}, {&buffer, gpu::kCopyTo}});
  commands.copy(larger, buffer);
}

}  // namespace

std::uint64_t Renderer::beginFrame(VkCommandBuffer command_buffer) {
  const std::scoped_lock lock(frame_mutex_);
  if (failure_) std::rethrow_exception(failure_);
  streamer_.checkHealth();
  Frame& frame = frames_.begin();
  try {
    provideFor(frame);
  } catch (...) {
    frames_.abandonLatest();
    throw;
  }
  // The changes have been taken, so a failure from here on would leave the GPU's scene behind the CPU's for good.
  try {
    recordUpdate(command_buffer, frame);
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  return frame.number;
}

/// Makes what the frame will need, and only then takes what has changed.
void Renderer::provideFor(Frame& frame) {
  if (!waiting_upload_) waiting_upload_ = streamer_.takeUpload();
  // After the upload is taken, so that the shaders and the walk suit every asset in it.
  const std::scoped_lock scene_lock(scene_mutex_);
  const auto grow = [&](gpu::Buffer& buffer, std::uint64_t least, std::uint64_t more, const char* name) {
    if (least > buffer.size())
      frame.growth.emplace_back(&buffer, gpu::Buffer(device_, least + more, gpu::Memory::kDevice, name));
  };
  const std::uint64_t record_bytes = std::uint64_t{scene_.recordExtent()} * layout::kRecordBytes;
  const std::uint64_t rig_bytes = std::uint64_t{scene_.poses().extent()} * layout::kSlotBytes;
  grow(buffers_.records, record_bytes, record_bytes / 2, "records");
  grow(buffers_.rigs, rig_bytes, rig_bytes / 2, "rigs");
  if ((next_.features & layout::kPlantsFeature) != 0) {
    grow(buffers_.plants, buffers_.plan.max_instances * (sizeof(layout::Plant) + sizeof(layout::Stir)), 0, "plants");
  }
  if ((next_.features & layout::kMotionFeature) != 0) {
    grow(buffers_.past_instances, buffers_.plan.max_instances * sizeof(layout::PastInstance), 0, "past instances");
    grow(buffers_.past_rigs, rig_bytes, rig_bytes / 2, "past rigs");
  }
  if (!scene_.changes().plant_steps.empty()) {
    const std::uint64_t collider_bytes = PlantsPass::colliderBytes(scene_.changes());
    grow(buffers_.colliders, collider_bytes, collider_bytes, "colliders");
    if (frame.events.size() == 0) {
      frame.events = {device_, PlantsPass::eventBytes(max_plant_events_), gpu::Memory::kMapped, "plant events"};
    }
  }
  const std::uint32_t oldest_loading = streamer_.oldestLoading();
  if (queries_.beginFrame(frame.number)) {
    if (!tree_) tree_.emplace(device_, buffers_.plan.max_instances);
    if (!rays_view_) rays_view_ = std::make_shared<View>(device_, ViewShape{.size = glm::uvec2(1)});
    frames_.reserveDraws(1);
    frame.rays.emplace(queries_.gather(oldest_loading, &staging_));
  }

  scene_.takeChanges(frame.changes);
  if (frame.rays) queries_.confirm(*frame.rays);
  for (std::uint32_t i = 0; i < shaders_.size(); ++i) {
    if (shaders_[i] && scene_.isShaderUsed(i)) frame.shaders[i] = shaders_[i];
  }
  frame.upload = std::exchange(waiting_upload_, std::nullopt);
  frame.loading_assets = oldest_loading != kNone || images_.isBusy();
  frame.textures = textures_.takeWork();
  current_ = next_;
  current_.instance_count = scene_.instanceExtent();
}

void Renderer::recordUpdate(VkCommandBuffer command_buffer, Frame& frame) {
  gpu::Commands commands(pipelines_, command_buffer, frame.timer ? &*frame.timer : nullptr);
  commands.pass("update", [&] {
    if (frame.number == 1) {
      commands.use({{&buffers_.pool, gpu::kCopyTo}});
      commands.fill(buffers_.pool, 0, std::uint64_t{buffers_.plan.firstGeometrySlot()} * layout::kSlotBytes);
      for (gpu::Image* image : {&buffers_.no_texture, &buffers_.no_target, &buffers_.no_ids}) commands.prepare(*image);
    }
    for (auto& [buffer, larger] : frame.growth) replace(commands, *buffer, larger);
    UpdatePass::applyTextures(commands, buffers_, frame.textures, staging_);
    update_pass_.applyChanges(commands, buffers_, frame.changes, staging_);
    if (frame.upload) update_pass_.applyUpload(commands, buffers_, *frame.upload, staging_);
  });
  if (!frame.changes.plant_steps.empty()) {
    commands.pass("plants", [&] {
      PlantsPass(pipelines_).record(commands, buffers_, frame.changes, staging_, current_.instance_count, frame.events);
    });
  }
  if (tree_ && (frame.upload || !frame.changes.empty())) tree_->is_stale = true;
  if (frame.rays && tree_) commands.pass("rays", [&] { recordQueries(commands, *frame.rays, *tree_); });

  images_.advance();
  if (frame.upload) ++uploads_seen_;
  frame.uploads_seen = uploads_seen_;
  frame.moved =
      std::exchange(view_destroyed_, false) || !frame.changes.empty() || (frame.rays && frame.rays->has_precise);
  if (frame.moved) last_moved_frame_ = frame.number;
}

// The rays are a draw of a view of their own, so that they ask for pages as any view does.
void Renderer::recordQueries(gpu::Commands& commands, RayBatch& batch, InstanceTree& tree) {
  if (batch.rays.empty()) return;
  const Camera nowhere{.vertical_fov = 1.0, .near_plane = 1.0};
  const std::uint32_t features = current_.features | layout::kRaysFeature;
  Draw& draw = frames_.addDraw(rays_view_, {.camera = nowhere, .lod_camera = nowhere, .occlusion = false}, true);
  ViewContext context = prepare(commands, draw, features);
  layout::Queries& queries = context.constants.queries;
  queries = {.rays = staging_.addressOf(batch.rays.data()),
             .hits = staging_.addressOf(batch.hits.data()),
             .ray_count = static_cast<std::uint32_t>(batch.rays.size())};
  tree.describe(queries, current_.instance_count);
  recordRays(QueryPasses(pipelines_, features), context, tree, batch.hit_memory);
}

void Renderer::completeFrame(std::uint64_t number) {
  const std::scoped_lock lock(frame_mutex_);
  checkArgument(number <= frames_.latestNumber(), "frame {} has not begun", number);
  if (failure_) std::rethrow_exception(failure_);
  try {
    while (const Frame* frame = frames_.oldestUpTo(number)) {
      collectScene(*frame);
      collectViews(*frame);
      frames_.recycleOldest();
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

/// Reads what the GPU wrote of plants and rays in a finished frame, and how long it took.
void Renderer::collectScene(const Frame& frame) {
  times_ = {};
  for (const gpu::PassTime& pass : frame.timer ? frame.timer->read() : std::vector<gpu::PassTime>()) {
    times_.update_ms += pass.milliseconds;
    if (pass.name == std::string_view("plants")) times_.plants_ms = pass.milliseconds;
    if (pass.name == std::string_view("rays")) times_.rays_ms = pass.milliseconds;
  }
  if (!frame.rays && frame.changes.plant_steps.empty()) return;

  const std::scoped_lock lock(scene_mutex_);
  if (frame.rays) {
    queries_.answer(*frame.rays, frame.changes.batch, scene_);
    queries_.giveUp(streamer_.status().starved_frame);
  }
  if (frame.changes.plant_steps.empty()) return;
  layout::EventCounts counts{};
  std::memcpy(&counts, frame.events.mapped().data(), sizeof counts);
  const auto hear = [&](std::size_t first, std::uint32_t count) {
    for (std::size_t i = first; i < first + std::min(count, max_plant_events_); ++i) {
      scene::PlantEvent event{.frame = frame.number};
      std::memcpy(&event.what, &frame.events.mapped()[sizeof counts + (i * sizeof event.what)], sizeof event.what);
      event.plant = scene_.identify(event.what.instance, frame.changes.batch);
      scene_.plants().hear(event, frame.changes.batch, frame.changes.plant_clock, kKeptTouchFrames * max_plant_events_);
    }
  };
  hear(max_plant_events_, counts.touches);
  hear(0, counts.breaks);
  scene_.plants().countLostTouches(std::max(counts.touches, max_plant_events_) - max_plant_events_);
}

/// The same for its views, whose requests go to streaming.
void Renderer::collectViews(const Frame& frame) {
  streaming::Feedback feedback{.frame = frame.number, .uploads_seen = frame.uploads_seen, .moved = frame.moved};
  for (const Draw& draw : frame.draws) {
    ViewStats& stats = draw.view->stats;
    stats = {.frame = frame.number, .uploads_seen = frame.uploads_seen, .draw_calls = draw.draw_calls};
    if (draw.timer && !draw.is_helper) stats.passes = draw.timer->read();
    const ByteSpan report = draw.report.mapped();
    layout::ViewReport head{};
    std::memcpy(&head, report.data(), sizeof head);
    stats.totals = head.totals;
    if (draw.settings.pick)
      draw.view->picked = {frame.number, frame.changes.batch, draw.settings.camera.position, head.pick};

    stats.complete = !frame.loading_assets && stats.totals.achieved_error <= draw.settings.pixel_error;

    const std::size_t count = std::min(stats.totals.requests, buffers_.plan.request_capacity);
    feedback.requests.resize(feedback.requests.size() + count);
    const std::span<std::byte> added = std::as_writable_bytes(std::span(feedback.requests).last(count));
    std::ranges::copy(report.subspan(sizeof head, added.size()), added.begin());
    if (draw.settings.prefetch) rankAsPrefetch(std::span(feedback.requests).last(count));
  }
  streamer_.observe(std::move(feedback));
}

}  // namespace myr::render
