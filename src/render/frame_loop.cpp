#include "render/frame_loop.h"

#include <string_view>
#include <utility>

namespace myr::render {
namespace {

UpdateTimes timesOf(const Frame& frame) {
  UpdateTimes times;
  for (const gpu::PassTime& pass : frame.timer ? frame.timer->read() : std::vector<gpu::PassTime>()) {
    times.update_ms += pass.milliseconds;
    if (pass.name == std::string_view("plants")) times.plants_ms = pass.milliseconds;
    if (pass.name == std::string_view("rays")) times.rays_ms = pass.milliseconds;
  }
  return times;
}

bool lacksTiles(const streaming::TileFeedback& feedback) {
  return feedback.requests.size() == layout::kMostTileRequests ||
         std::ranges::any_of(feedback.requests, [](std::uint32_t request) { return request >= layout::kMissingTile; });
}

}  // namespace

std::uint64_t FrameLoop::begin(VkCommandBuffer command_buffer) {
  if (failure_) std::rethrow_exception(failure_);
  parts_.assets->streamer().checkHealth();
  Frame& frame = frames_.begin();
  try {
    prepare(frame);
  } catch (...) {
    frames_.abandonLatest();
    throw;
  }
  // The changes have been taken, so a failure from here on would leave the GPU's scene behind the CPU's for good.
  try {
    record(command_buffer, frame);
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
  return frame.number;
}

/// Makes what the frame will need, and only then takes what has changed.
void FrameLoop::prepare(Frame& frame) {
  if (!waiting_upload_) waiting_upload_ = parts_.assets->streamer().takeUpload();
  if (!waiting_tiles_) waiting_tiles_ = parts_.assets->streamer().takeTileUpload();
  frame.tiles = waiting_tiles_;
  frame.last_moved = lastMoved();
  // After the upload is taken, so that the shaders and the traversal suit every asset in it.
  SharedScene& shared = *parts_.shared;
  const std::scoped_lock lock(shared.mutex);
  frame.features = shared.features;
  frame.tree_depth = shared.tree_depth;
  frame.instance_count = shared.scene.instanceExtent();
  frame.oldest_loading = parts_.assets->streamer().oldestLoading();
  frame.loading_assets = frame.oldest_loading != kNone;
  parts_.scene->prepare(frame, shared.scene);
  for (Module* module : parts_.modules) module->prepare(frame, shared.scene);

  shared.scene.takeChanges(frame.changes);
  for (std::uint32_t i = 0; i < shared.shaders.size(); ++i) {
    if (shared.shaders[i] && shared.scene.isShaderUsed(i)) frame.shaders[i] = shared.shaders[i];
  }
  frame.upload = std::exchange(waiting_upload_, std::nullopt);
  waiting_tiles_.reset();
  frame.uploads_seen = uploads_seen_ += frame.upload ? 1U : 0U;
  frame.tile_uploads_seen = tile_uploads_seen_ += frame.tiles ? 1U : 0U;
  frame.scene_version = scene_version_ +=
      frame.upload || frame.tiles || frame.relit || !frame.changes.empty() ? 1U : 0U;
  // What a view that has been destroyed needed is needed no more.
  frame.moved = parts_.views->takeAnyRemoved() || frame.relit || !frame.changes.empty();
}

void FrameLoop::record(VkCommandBuffer command_buffer, Frame& frame) {
  GpuScene& scene = *parts_.scene;
  gpu::Commands commands(parts_.context->pipelines, command_buffer, frame.timer ? &*frame.timer : nullptr);
  commands.pass("update", [&] {
    scene.grow(commands, frame);
    scene.describe(frame);
    for (const Module* module : parts_.modules) module->describe(frame, scene.constants);
    scene.update(commands, frame);
    for (Module* module : parts_.modules) module->update(commands, frame);
  });
  for (Module* module : parts_.modules) module->simulate(commands, frame);
  parts_.assets->releaseTextures();
}

Frame& FrameLoop::current() {
  if (failure_) std::rethrow_exception(failure_);
  return frames_.latest();
}

void FrameLoop::complete(std::uint64_t number) {
  checkArgument(number <= frames_.latestNumber(), "frame {} has not begun", number);
  if (failure_) std::rethrow_exception(failure_);
  try {
    while (const Frame* frame = frames_.oldestUpTo(number)) {
      readBack(*frame);
      frames_.recycleOldest();
    }
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

void FrameLoop::readBack(const Frame& frame) {
  streaming::Streamer& streamer = parts_.assets->streamer();
  times_ = timesOf(frame);
  is_converging_ = frame.is_converging;
  {
    const std::scoped_lock lock(parts_.shared->mutex);
    const streaming::StreamerStatus status = streamer.status();
    for (Module* module : parts_.modules) module->readBack(frame, parts_.shared->scene, status);
  }
  streaming::TileFeedback tiles = parts_.textures->takeFeedback(frame);
  // A batch that turned out to need splitting will draw otherwise in a later frame.
  const bool was_crowded = parts_.views->readBack(frame, lacksTiles(tiles));
  if (frame.moved) last_moved_ = std::max(last_moved_, frame.number);
  if (was_crowded) {
    last_moved_ = frames_.latestNumber();
    ++scene_version_;
  }
  streamer.observe({.requests = parts_.feedback->read(frame),
                    .frame = frame.number,
                    .uploads_seen = frame.uploads_seen,
                    .moved = frame.moved,
                    .tiles = std::move(tiles)});
}

bool FrameLoop::isSettled(const streaming::StreamerStatus& status) {
  return parts_.shared->scene.changes().empty() && status.settled_frame > lastMoved() && !is_converging_ &&
         !parts_.textures->table().hasNews() && std::ranges::none_of(parts_.modules, &Module::hasChanges);
}

}  // namespace myr::render
