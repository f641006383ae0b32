#include "render/renderer.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "gpu/features.h"
#include "streaming/file_asset.h"
#include "streaming/generated_asset.h"

namespace myr::render {
namespace {

gpu::Host checked(const gpu::Host& host) {
  gpu::checkSupport(host);
  return host;
}

/// Vulkan does not say how fast a rasteriser is. These chips are built for computing, and have next to none.
bool isComputeChip(std::string_view name) {
  constexpr std::array kNames{"NVIDIA A100", "NVIDIA A800", "NVIDIA H100", "NVIDIA H200",  "NVIDIA H800", "NVIDIA H20",
                              "NVIDIA GH",   "NVIDIA B100", "NVIDIA B200", "NVIDIA GB200", "Instinct"};
  return std::ranges::any_of(kNames, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

bool wantsOtherDetail(const ViewSettings& before, const ViewSettings& now) {
  return before.camera != now.camera || before.pixel_error != now.pixel_error || before.occlusion != now.occlusion ||
         before.prefetch != now.prefetch;
}

/// What a view sees has priorities above 1. This keeps their order, below 1.
void rankAsPrefetch(std::span<layout::Request> requests) {
  for (layout::Request& request : requests) request.priority = 1.0F - (1.0F / (2.0F + std::log2(request.priority)));
}

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : device_(checked(options.host)),
      pipelines_(device_),
      update_pass_(pipelines_),
      staging_(device_, "staging"),
      scene_(std::min(options.max_meshes, kMaxMeshes), options.max_instances, &staging_),
      buffers_(device_, MemoryPlan(options.budget_bytes, options.max_meshes, options.max_instances)),
      frames_(pipelines_, &staging_, buffers_.plan.request_capacity,
              options.timed && device_.properties.limits.timestampComputeAndGraphics != 0),
      streamer_({.pool = {.first_slot = buffers_.plan.firstGeometrySlot(),
                          .slot_count = buffers_.plan.geometry_slots,
                          .upload_bytes = options.upload_bytes,
                          .upload_memory = &staging_},
                 .workers = options.read_threads,
                 .patience = options.read_patience,
                 .report = options.report}) {
  next_.passes = &passesWith(0);
}

const ViewPasses& Renderer::passesWith(std::uint32_t features) {
  const std::scoped_lock lock(passes_mutex_);
  return view_passes_.try_emplace(features, device_, features).first->second;
}

std::uint64_t Renderer::loadAsset(std::shared_ptr<const format::Asset> asset) {
  std::vector<scene::MeshFacts> meshes;
  for (const format::Hierarchy& mesh : asset->meshes()) {
    meshes.push_back(
        {.origin = mesh.origin, .step = static_cast<float>(mesh.step), .triangles = mesh.source_triangles});
  }
  return load(std::make_shared<streaming::FileAsset>(std::move(asset)), meshes, 0);
}

std::uint64_t Renderer::loadPageSource(std::shared_ptr<const format::PageSource> source) {
  return load(std::make_shared<streaming::GeneratedAsset>(std::move(source)), std::array{scene::MeshFacts{}},
              layout::kFramesFeature);
}

std::uint64_t Renderer::load(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                             std::uint32_t features) {
  const std::uint64_t slots = asset->slotCount();
  const std::uint32_t tree_depth = asset->treeDepth();
  std::unique_lock lock(scene_mutex_);
  while ((next_.features | features) != next_.features) {
    features |= next_.features;
    lock.unlock();
    const ViewPasses& passes = passesWith(features);
    lock.lock();
    if ((next_.features | features) != features) continue;
    next_.features = features;
    next_.passes = &passes;
  }

  const std::uint64_t id = within(asset->name(), [&] {
    const std::uint64_t room = buffers_.plan.geometry_slots - asset_slots_;
    if (slots > room) {
      fail(ErrorCode::kOutOfMemory, "its trees and coarsest level need {} KiB, and the budget leaves {} KiB",
           slots * layout::kSlotBytes / 1024, room * layout::kSlotBytes / 1024);
    }
    return scene_.addAsset(meshes);
  });
  slots_by_asset_[id] = slots;
  asset_slots_ += slots;
  next_.tree_depth = std::max(next_.tree_depth, tree_depth);
  const scene::AssetBinding binding = scene_.binding(id);
  streamer_.load({.asset = std::move(asset), .serial = binding.serial, .first_mesh = binding.first_mesh});
  return id;
}

void Renderer::unloadAsset(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  streamer_.unload(scene_.binding(id).serial);
  scene_.removeAsset(id);
  asset_slots_ -= slots_by_asset_.extract(id).mapped();
}

streaming::AssetState Renderer::assetState(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  return streamer_.stateOf(scene_.binding(id).serial);
}

std::uint64_t Renderer::createView(glm::uvec2 size) {
  auto view = std::make_shared<View>(device_, size);
  const std::scoped_lock lock(frame_mutex_);
  return views_.insert(std::move(view));
}

void Renderer::destroyView(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  views_.erase(id);
  view_destroyed_ = true;
}

std::uint64_t Renderer::beginFrame(VkCommandBuffer command_buffer) {
  const std::scoped_lock lock(frame_mutex_);
  streamer_.checkHealth();
  Frame& frame = frames_.begin();
  frame.upload = streamer_.takeUpload();
  {
    // After the upload is taken, so that the shaders and the walk suit every asset in it.
    const std::scoped_lock scene_lock(scene_mutex_);
    scene_.takeChanges(frame.changes);
    frame.loading_assets = streamer_.isLoadingAssets();
    current_ = next_;
    current_.instance_count = scene_.instanceExtent();
  }

  gpu::Commands commands(pipelines_, command_buffer, frame.timer ? &*frame.timer : nullptr);
  commands.pass("update", [&] {
    if (frame.number == 1) {
      commands.use({{&buffers_.pool, gpu::kCopyTo}});
      commands.zero(buffers_.pool, std::uint64_t{buffers_.plan.firstGeometrySlot()} * layout::kSlotBytes);
    }
    update_pass_.applyChanges(commands, buffers_, frame.changes, staging_);
    if (frame.upload) update_pass_.applyUpload(commands, buffers_, *frame.upload, staging_);
  });

  if (frame.upload) ++uploads_seen_;
  frame.uploads_seen = uploads_seen_;
  frame.moved = std::exchange(view_destroyed_, false) || !frame.changes.empty();
  if (frame.moved) last_moved_frame_ = frame.number;
  return frame.number;
}

void Renderer::drawView(VkCommandBuffer command_buffer, std::uint64_t id, const ViewSettings& settings) {
  settings.camera.validate();
  const std::scoped_lock lock(frame_mutex_);
  Draw& draw = frames_.addDraw(views_.at(id));
  View& view = *draw.view;
  if (!view.last_settings || wantsOtherDetail(*view.last_settings, settings)) {
    frames_.latest().moved = true;
    last_moved_frame_ = frames_.latestNumber();
  }
  view.is_moving = view.last_settings && view.last_settings->camera != settings.camera;
  view.moving_frames += view.is_moving ? 1 : 0;
  view.last_settings = draw.settings = settings;

  draw.descriptors.write(buffers_.constants, std::array{settings.color, settings.depth});
  const layout::ViewConstants constants = makeConstants(buffers_, view, settings, current_.instance_count, draw.report);
  gpu::Commands commands(pipelines_, command_buffer, draw.timer ? &*draw.timer : nullptr);
  commands.bind(draw.descriptors);
  draw.draw_calls = recordView(*current_.passes, {.commands = &commands,
                                                  .scene = &buffers_,
                                                  .view = &view,
                                                  .report = &draw.report,
                                                  .settings = &settings,
                                                  .constants = &constants,
                                                  .tree_depth = current_.tree_depth});
}

void Renderer::completeFrame(std::uint64_t number) {
  const std::scoped_lock lock(frame_mutex_);
  checkArgument(number <= frames_.latestNumber(), "frame {} has not begun", number);
  while (const Frame* frame = frames_.oldestUpTo(number)) {
    collect(*frame);
    frames_.recycleOldest();
  }
}

/// Reads what the GPU wrote in a finished frame.
void Renderer::collect(const Frame& frame) {
  streaming::Feedback feedback{.frame = frame.number, .uploads_seen = frame.uploads_seen, .moved = frame.moved};
  for (const Draw& draw : frame.draws) {
    ViewStats& stats = draw.view->stats;
    stats = {.frame = frame.number, .uploads_seen = frame.uploads_seen, .draw_calls = draw.draw_calls};
    if (draw.timer) stats.passes = draw.timer->read();
    const ByteSpan report = draw.report.mapped();
    std::memcpy(&stats.totals, report.data(), sizeof stats.totals);

    stats.complete = !frame.loading_assets && stats.totals.achieved_error <= draw.settings.pixel_error;

    const std::size_t count = std::min(stats.totals.requests, buffers_.plan.request_capacity);
    feedback.requests.resize(feedback.requests.size() + count);
    const std::span<std::byte> added = std::as_writable_bytes(std::span(feedback.requests).last(count));
    std::ranges::copy(report.subspan(sizeof stats.totals, added.size()), added.begin());
    if (draw.settings.prefetch) rankAsPrefetch(std::span(feedback.requests).last(count));
  }
  streamer_.observe(std::move(feedback));
  if (frame.timer) {
    for (const gpu::PassTime& pass : frame.timer->read()) update_ms_ = pass.milliseconds;
  }
}

float Renderer::defaultHardwarePixels() const {
  // A cluster of this size has edges of about 8 pixels, where a gaming card's rasteriser starts to fill its quads.
  constexpr float kGamingSplit = 64.0F;
  return isComputeChip(device_.properties.deviceName) ? layout::kInfiniteError : kGamingSplit;
}

/// Call with both the frame's and the scene's mutex held.
bool Renderer::isSettled(const streaming::StreamerStatus& status) {
  return !scene_.hasChanges() && status.settled_frame > last_moved_frame_;
}

RendererStats Renderer::stats() {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  const streaming::StreamerStatus status = streamer_.status();
  return {.instances = scene_.instanceCount(),
          .scene_triangles = scene_.triangleCount(),
          .geometry_bytes = buffers_.plan.totalBytes(),
          .pool = status.pool,
          .update_ms = update_ms_,
          .settled = isSettled(status)};
}

ViewReport Renderer::viewReport(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  const View& view = *views_.at(id);
  const bool at_rest =
      isSettled(streamer_.status()) && view.stats.frame > last_moved_frame_ && view.stats.uploads_seen == uploads_seen_;
  return {.stats = view.stats,
          .image_bytes = view.pixels.size() + view.pyramid.size(),
          .settled = view.stats.complete || at_rest};
}

}  // namespace myr::render
