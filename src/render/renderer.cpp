#include "render/renderer.h"

#include <algorithm>
#include <string_view>

#include "gpu/features.h"
#include "render/view_constants.h"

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
         before.prefetch != now.prefetch || before.lod_camera != now.lod_camera || before.mode != now.mode ||
         before.shadow_range != now.shadow_range || before.lighting.sun_direction != now.lighting.sun_direction;
}

/// A debug mode goes through the visibility buffer, with no shadows and nothing blended.
std::uint32_t featuresOf(const ViewSettings& settings, const ViewShape& shape, std::uint32_t scene_features) {
  const std::uint32_t features = scene_features | shape.features() | (settings.pick ? layout::kPickFeature : 0);
  if (settings.mode == layout::kShadedMode) return features;
  return (features & ~(layout::kForwardFeature | layout::kShadowsFeature | layout::kBlendFeature)) |
         layout::kDebugFeature | (settings.mode == layout::kOverdrawMode ? layout::kOverdrawFeature : 0);
}

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : device_(checked(options.host)),
      pipelines_(device_),
      update_pass_(pipelines_),
      staging_(device_, "staging"),
      passes_(pipelines_),
      textures_(device_, &staging_, options.max_texture_side),
      max_plant_events_(options.max_plant_events),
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
                 .report = options.report}),
      images_(options.read_threads, options.read_patience,
              [this](const std::string& message) { streamer_.report(message); }) {}

void Renderer::addFeatures(std::uint32_t features) {
  if ((ready_features_ & features) == features) return;
  passes_.addSceneFeatures(features);
  const std::scoped_lock lock(scene_mutex_);
  next_.features |= features;
  ready_features_ |= features;
}

std::uint64_t Renderer::castRays(std::span<const layout::QueryRay> rays) {
  if ((ready_features_ & layout::kRaysFeature) == 0) passes_.addKindOfView(layout::kRaysFeature);
  ready_features_ |= layout::kRaysFeature;
  return queries_.add(rays);
}

std::uint64_t Renderer::createTexture(Image image) {
  scene::SharedTexture texture = textures_.create(std::move(image));
  const std::scoped_lock lock(scene_mutex_);
  return scene_.paint().textures().insert(std::move(texture));
}

std::uint64_t Renderer::createView(const ViewShape& shape) {
  auto view = std::make_shared<View>(device_, shape);
  view->provideFor(device_, shape.features());
  passes_.addKindOfView(shape.features());
  const std::scoped_lock lock(frame_mutex_);
  return views_.insert(std::move(view));
}

void Renderer::destroyView(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  views_.erase(id);
  view_destroyed_ = true;
}

void Renderer::drawView(VkCommandBuffer command_buffer, std::uint64_t id, ViewSettings settings) {
  const std::scoped_lock lock(frame_mutex_);
  const std::shared_ptr<View> shared = views_.at(id);
  View& view = *shared;
  if (failure_) std::rethrow_exception(failure_);
  frames_.checkOpen();
  if (settings.pick) {
    checkArgument(glm::all(glm::lessThan(*settings.pick, view.shape.size)), "the pixel to pick is outside the view");
  }
  if (settings.prefetch) settings.color = settings.depth = VK_NULL_HANDLE;
  std::uint32_t features = featuresOf(settings, view.shape, current_.features);
  view.provideFor(device_, features);

  if (!view.last_settings || wantsOtherDetail(*view.last_settings, settings)) {
    frames_.latest().moved = true;
    last_moved_frame_ = frames_.latestNumber();
  }
  view.is_moving = view.last_settings && view.last_settings->camera != settings.camera;
  view.moving_frames += view.is_moving ? 1 : 0;
  view.last_settings = settings;

  if (settings.pick && (features & layout::kForwardFeature) != 0) {
    // The forward pipeline keeps no ids, so a pick takes a draw of its own, which shades nothing.
    ViewSettings unshaded = settings;
    unshaded.color = unshaded.depth = VK_NULL_HANDLE;
    constexpr std::uint32_t kGeometry =
        layout::kVertexFeatures | layout::kCutoutsFeature | layout::kImpostorsFeature | layout::kPickFeature;
    record(command_buffer, shared, unshaded, features & kGeometry);
    settings.pick.reset();
    features &= ~layout::kPickFeature;
  }
  record(command_buffer, shared, settings, features);
}

void Renderer::record(VkCommandBuffer command_buffer, const std::shared_ptr<View>& view, const ViewSettings& settings,
                      std::uint32_t features) {
  Draw& draw = frames_.addDraw(view, settings, false);
  gpu::Commands commands(pipelines_, command_buffer, draw.timer ? &*draw.timer : nullptr);
  PreparedView prepared{&passes_.get(features), prepare(commands, draw, features)};
  if ((features & layout::kShadowsFeature) == 0) {
    draw.draw_calls = recordView(prepared, nullptr);
    return;
  }

  const Cascades cascades(settings.camera, view->shape.size, settings.lighting.sun_direction, settings.shadow_range,
                          view->shape.shadow_size);
  const ViewSettings from_sun{.camera = cascades.camera,
                              .lod_camera = cascades.camera,
                              .pixel_error = settings.pixel_error,
                              .hardware_pixels = settings.hardware_pixels,
                              .occlusion = false};
  PreparedView casters{&passes_.get(casterFeatures(features)),
                       prepare(commands, frames_.addDraw(view->cascades, from_sun, true), casterFeatures(features))};
  setCascadeConstants(casters.context, prepared.context, cascades);
  draw.draw_calls = recordView(prepared, &casters);
}

ViewContext Renderer::prepare(gpu::Commands& commands, Draw& draw, std::uint32_t features) {
  ViewBuffers& own = draw.is_helper ? buffers_.helper : buffers_.view;
  gpu::Bindings bindings{.constants = &own.constants, .targets = {draw.settings.color, draw.settings.depth}};
  if (draw.view->shape.forward) {
    bindings.attachments = {draw.view->color_attachment->view(), draw.view->depth_attachment->view()};
  }
  std::ranges::transform(buffers_.texture_arrays, bindings.textures.begin(),
                         [&](const auto& array) { return (array ? *array : buffers_.no_texture).view(); });
  draw.descriptors.write(bindings);

  ViewContext context{.commands = &commands,
                      .scene = &buffers_,
                      .buffers = &own,
                      .view = draw.view.get(),
                      .settings = &draw.settings,
                      .descriptors = &draw.descriptors,
                      .report = &draw.report,
                      .tree_depth = current_.tree_depth};
  setConstants(context, features, current_.instance_count, frames_.latest().changes);
  return context;
}

void Renderer::waitForStreaming() {
  images_.wait();
  streamer_.wait();
}

float Renderer::defaultHardwarePixels() const {
  // A cluster of this size has edges of about 8 pixels, where a gaming card's rasteriser starts to fill its quads.
  constexpr float kGamingSplit = 64.0F;
  return isComputeChip(device_.properties.deviceName) ? layout::kInfiniteError : kGamingSplit;
}

/// Call with both the frame's and the scene's mutex held.
bool Renderer::isSettled(const streaming::StreamerStatus& status) {
  return scene_.changes().empty() && status.settled_frame > last_moved_frame_ && !images_.isBusy() &&
         !textures_.hasWork();
}

RendererStats Renderer::stats() {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  streaming::StreamerStatus status = streamer_.status();
  status.pool.failures += images_.failures();
  return {.instances = scene_.instanceCount(),
          .scene_triangles = scene_.triangleCount(),
          .geometry_bytes = buffers_.plan.totalBytes(),
          .texture_bytes = textures_.bytes() + buffers_.records.size(),
          .pose_bytes = buffers_.rigs.size(),
          .state_bytes = buffers_.plants.size() + buffers_.colliders.size() + (tree_ ? tree_->bytes() : 0),
          .lost_touches = scene_.plants().lostTouches(),
          .pool = status.pool,
          .times = times_,
          .settled = isSettled(status)};
}

ViewReport Renderer::viewReport(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  const View& view = *views_.at(id);
  const bool at_rest =
      isSettled(streamer_.status()) && view.stats.frame > last_moved_frame_ && view.stats.uploads_seen == uploads_seen_;
  const ViewStats* shadows =
      view.cascades && view.cascades->stats.frame == view.stats.frame ? &view.cascades->stats : nullptr;
  return {.stats = view.stats,
          .image_bytes = view.bytes(),
          .shadow_triangles = shadows != nullptr ? shadows->totals.drawn_triangles : 0,
          .settled = (view.stats.complete && (shadows == nullptr || shadows->complete)) || at_rest};
}

PickReport Renderer::pickReport(std::uint64_t id) {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  const PickAnswer& answer = views_.at(id)->picked;
  return {answer, answer.pick.instance == 0 ? std::nullopt : scene_.find(answer.pick.instance - 1, answer.batch)};
}

}  // namespace myr::render
