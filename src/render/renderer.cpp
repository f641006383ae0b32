#include "render/renderer.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "gpu/features.h"

namespace myr::render {
namespace {

const gpu::Host& checked(const gpu::Host& host) {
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
  return before.camera != now.camera || before.pixel_error != now.pixel_error || before.occlusion != now.occlusion;
}

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : device_(checked(options.host)),
      pipelines_(device_),
      update_pass_(pipelines_),
      view_passes_(pipelines_),
      buffers_(device_, MemoryPlan(options.budget_bytes, options.max_meshes, options.max_instances)),
      scene_(options.max_meshes, options.max_instances),
      frames_(pipelines_, buffers_.plan.request_capacity,
              options.timed && device_.properties.limits.timestampComputeAndGraphics != 0),
      streamer_({.first_slot = buffers_.plan.firstGeometrySlot(),
                 .slot_count = buffers_.plan.geometry_slots,
                 .upload_bytes = options.upload_bytes},
                options.read_threads, options.report) {}

std::uint64_t Renderer::loadAsset(std::shared_ptr<const format::Asset> asset) {
  LoadedAsset loaded{.slots = streaming::AssetBlock(*asset, 0).slot_count};
  for (const format::Hierarchy& mesh : asset->meshes()) {
    loaded.tree_depth = std::max(loaded.tree_depth, mesh.treeDepth());
  }

  const std::scoped_lock lock(mutex_);
  const std::uint64_t id = within(asset->path(), [&] {
    const std::uint64_t room = buffers_.plan.geometry_slots - asset_slots_;
    if (loaded.slots > room) {
      fail(ErrorCode::kOutOfMemory, "its coarsest level needs {} KiB, and the budget leaves {} KiB",
           loaded.slots * layout::kSlotBytes / 1024, room * layout::kSlotBytes / 1024);
    }
    return scene_.addAsset(asset->meshes());
  });
  assets_[id] = loaded;
  asset_slots_ += loaded.slots;
  // It never falls: the GPU may go on walking an asset for a few frames after it is unloaded.
  tree_depth_ = std::max(tree_depth_, loaded.tree_depth);
  const scene::AssetBinding binding = scene_.binding(id);
  streamer_.load({.asset = std::move(asset), .serial = binding.serial, .first_mesh = binding.first_mesh});
  return id;
}

void Renderer::unloadAsset(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  streamer_.unload(scene_.binding(id).serial);
  scene_.removeAsset(id);
  asset_slots_ -= assets_.at(id).slots;
  assets_.erase(id);
}

std::uint64_t Renderer::createView(glm::uvec2 size) {
  auto view = std::make_shared<View>(device_, size);
  const std::scoped_lock lock(mutex_);
  return views_.insert(std::move(view));
}

void Renderer::destroyView(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  views_.erase(id);
}

std::uint64_t Renderer::beginFrame(VkCommandBuffer command_buffer) {
  const std::scoped_lock lock(mutex_);
  if (!upload_) upload_ = streamer_.takeUpload();
  const streaming::Upload nothing;
  const streaming::Upload& upload = upload_ ? *upload_ : nothing;
  Frame& frame = frames_.begin(UpdatePass::stagingBytes(scene_, upload));

  gpu::Commands commands(pipelines_, command_buffer, frame.timer ? &*frame.timer : nullptr);
  commands.pass("update", [&] {
    if (frame.number == 1) {
      commands.use({{&buffers_.pool, gpu::kCopyTo}});
      commands.zero(buffers_.pool, std::uint64_t{buffers_.plan.firstGeometrySlot()} * layout::kSlotBytes);
    }
    update_pass_.record(commands, buffers_, scene_, upload, frame.staging);
  });

  if (upload_) ++uploads_seen_;
  frame.uploads_seen = uploads_seen_;
  frame.moved = scene_.hasChanges();
  if (frame.moved) last_moved_frame_ = frame.number;
  frame_instance_count_ = scene_.instanceExtent();
  upload_.reset();
  scene_.clearChanges();
  return frame.number;
}

void Renderer::drawView(VkCommandBuffer command_buffer, std::uint64_t id, const ViewSettings& settings) {
  settings.camera.validate();
  const std::scoped_lock lock(mutex_);
  Draw& draw = frames_.addDraw(views_.at(id));
  View& view = *draw.view;
  if (!view.last_settings || wantsOtherDetail(*view.last_settings, settings)) {
    frames_.latest().moved = true;
    last_moved_frame_ = frames_.latestNumber();
  }
  view.last_settings = settings;

  draw.descriptors.write(buffers_.constants, std::array{settings.color, settings.depth});
  const layout::ViewConstants constants = makeConstants(buffers_, view, settings, frame_instance_count_, draw.report);
  gpu::Commands commands(pipelines_, command_buffer, draw.timer ? &*draw.timer : nullptr);
  commands.bind(draw.descriptors);
  draw.draw_calls = recordView(view_passes_, {.commands = &commands,
                                              .scene = &buffers_,
                                              .view = &view,
                                              .report = &draw.report,
                                              .settings = &settings,
                                              .constants = &constants,
                                              .tree_depth = tree_depth_});
}

void Renderer::completeFrame(std::uint64_t number) {
  const std::scoped_lock lock(mutex_);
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
    stats = {.frame = frame.number, .draw_calls = draw.draw_calls};
    if (draw.timer) stats.passes = draw.timer->read();
    const ByteSpan report = draw.report.mapped();
    std::memcpy(&stats.totals, report.data(), sizeof stats.totals);

    const std::size_t count = std::min(stats.totals.requests, buffers_.plan.request_capacity);
    feedback.requests.resize(feedback.requests.size() + count);
    const std::span<std::byte> added = std::as_writable_bytes(std::span(feedback.requests).last(count));
    std::ranges::copy(report.subspan(sizeof stats.totals, added.size()), added.begin());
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

RendererStats Renderer::stats() {
  const std::scoped_lock lock(mutex_);
  const streaming::StreamerStatus status = streamer_.status();
  return {.instances = scene_.instanceCount(),
          .scene_triangles = scene_.triangleCount(),
          .geometry_bytes = buffers_.plan.totalBytes(),
          .pool = status.pool,
          .update_ms = update_ms_,
          .settled = !scene_.hasChanges() && status.settled_frame >= std::max<std::uint64_t>(last_moved_frame_, 1)};
}

std::pair<ViewStats, std::uint64_t> Renderer::viewStats(std::uint64_t id) {
  const std::scoped_lock lock(mutex_);
  const View& view = *views_.at(id);
  return {view.stats, view.pixels.size() + view.pyramid.size()};
}

}  // namespace myr::render
