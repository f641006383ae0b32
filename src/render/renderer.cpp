#include "render/renderer.h"

#include <algorithm>
#include <bit>
#include <string_view>

#include "render/view_constants.h"

namespace myr::render {
namespace {

/// Mali loses the device past about 180 MB of vertex output in a pass. A triangle's takes up to 170 bytes in the
/// deferred pipeline, and 400 in the forward.
constexpr std::uint32_t kPhoneTriangles = 1'000'000;
constexpr std::uint32_t kPhoneForwardTriangles = 400'000;
/// Where all is drawn in hardware, a higher cap counts as this, which keeps its list of triangles within 64 MiB.
constexpr std::uint32_t kMostListedTriangles = 1U << 24U;

std::uint32_t featuresOf(const gpu::Device& device) {
  return (device.tier == gpu::Tier::kMobile ? layout::kMobileFeature : 0) |
         (device.has_phone_limits ? layout::kCappedFeature : 0);
}

/// A larger budget has lists that one draw of a mesh shader might not cover.
std::uint32_t featuresOf(const gpu::Device& device, const RendererOptions& options) {
  const MemoryPlan plan(options.budget_bytes, options.max_meshes, options.max_instances);
  const bool meshes = device.has_mesh_shaders && plan.capacity() <= layout::kMeshRow * layout::kMaxWorkgroups;
  return featuresOf(device) | (meshes ? layout::kMeshFeature : 0);
}

/// Vulkan does not say how fast a rasteriser is. These chips are built for computing, and have next to none.
bool isComputeChip(std::string_view name) {
  constexpr std::array kNames{"NVIDIA A100", "NVIDIA A800", "NVIDIA H100", "NVIDIA H200",  "NVIDIA H800", "NVIDIA H20",
                              "NVIDIA GH",   "NVIDIA B100", "NVIDIA B200", "NVIDIA GB200", "Instinct"};
  return std::ranges::any_of(kNames, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

bool wantsOtherDetail(const ViewSettings& before, const ViewSettings& now) {
  return before.camera != now.camera || before.pixel_error != now.pixel_error || before.occlusion != now.occlusion ||
         before.prefetch != now.prefetch || before.max_triangles != now.max_triangles ||
         before.lod_camera != now.lod_camera || before.mode != now.mode || before.shadow_range != now.shadow_range ||
         before.lighting.sun_direction != now.lighting.sun_direction;
}

/// A draw that only finds what is seen, with none of the host's images.
ViewKind unshadedKind(const ViewKind& kind) {
  return {(kind.features & (kGeometryFeatures | layout::kPickFeature)) | layout::kDepthOnlyFeature};
}

ViewKind kindOf(const ViewSettings& settings, const ViewShape& shape, std::uint32_t scene_features) {
  ViewKind kind = shape.kind();
  // A debug mode goes through the visibility buffer, with no shadows.
  if (settings.mode != layout::kShadedMode) {
    kind = {(kind.features & layout::kSamplesFeature) | layout::kDebugFeature |
            (settings.mode == layout::kOverdrawMode ? layout::kOverdrawFeature : 0)};
  }
  if (settings.pick) kind.features |= layout::kPickFeature;
  if (settings.max_triangles != layout::kNoTriangleCap) kind.features |= layout::kCappedFeature;
  kind = kind.in(scene_features);
  return settings.prefetch && kind.has(layout::kHostDepthFeature) ? unshadedKind(kind) : kind;
}

/// Fills in what depends on the device, and checks the settings against the view.
void complete(ViewSettings& settings, const View& view, const gpu::Device& device) {
  if (settings.pick) {
    checkArgument(glm::all(glm::lessThan(*settings.pick, view.shape.size)), "the pixel to pick is outside the view");
  }
  checkArgument(settings.mode == layout::kShadedMode || view.shape.output == Output::kPicture,
                "only a picture has debug modes");
  if (settings.prefetch) {
    settings.targets = {};
  } else {
    view.checkTargets(settings.targets);
  }
  settings.last_camera = view.last_settings ? view.last_settings->camera : settings.camera;
  const std::uint32_t phone_cap = view.shape.forward ? kPhoneForwardTriangles : kPhoneTriangles;
  if (settings.max_triangles == 0)
    settings.max_triangles = device.has_phone_limits ? phone_cap : layout::kNoTriangleCap;
  if (device.tier == gpu::Tier::kMobile) settings.hardware_pixels = -1.0F;
}

gpu::Bindings bindingsOf(const ViewContext& context, const SceneBuffers& buffers) {
  const Targets& targets = context.settings->targets;
  const auto orElse = [](VkImageView given, const gpu::Image& none) {
    return given != VK_NULL_HANDLE ? given : none.view();
  };
  gpu::Bindings bindings{.constants = &context.buffers->constants,
                         .color_target = orElse(targets.color, buffers.no_target),
                         .depth_target = targets.depth,
                         .host_depth = context.attachments().depth,
                         .id_target = orElse(targets.gbuffer.back(), buffers.no_ids)};
  const View& view = *context.view;
  if (const auto& own = context.has(layout::kForwardFeature) ? view.forward_attachments : view.id_attachments) {
    bindings.color_attachment = own->color.view();
    bindings.depth_attachment = own->depth.view();
  }
  std::ranges::transform(buffers.texture_arrays, bindings.textures.begin(),
                         [&](const auto& array) { return (array ? *array : buffers.no_texture).view(); });
  for (std::uint32_t i = 0; i < gpu::kSurfaceBindings; ++i)
    bindings.surface_targets[i] = orElse(targets.gbuffer[i], buffers.no_target);
  return bindings;
}

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : device_(options.host),
      heap_(device_.callbacks),
      set_layout_(device_),
      pipelines_(set_layout_),
      update_pass_(pipelines_),
      staging_(device_, "staging"),
      passes_(pipelines_, featuresOf(device_, options)),
      textures_(device_, &staging_, options.max_texture_side),
      max_plant_events_(options.max_plant_events),
      scene_(std::min(options.max_meshes, kMaxMeshes), options.max_instances, &staging_, &heap_),
      next_{.features = featuresOf(device_, options)},
      buffers_(device_, MemoryPlan(options.budget_bytes, options.max_meshes, options.max_instances)),
      frames_(pipelines_, &staging_, buffers_.plan.request_capacity,
              options.timed && device_.properties.limits.timestampComputeAndGraphics != 0),
      streamer_({.pool = {.first_slot = buffers_.plan.firstGeometrySlot(),
                          .slot_count = buffers_.plan.geometry_slots,
                          .upload_bytes = options.upload_bytes,
                          .upload_memory = &staging_},
                 .reading = options.reading,
                 .report = options.report}),
      images_(options.reading, [this](const std::string& message) { streamer_.report(message); }) {}

void Renderer::addFeatures(std::uint32_t features) {
  if ((ready_features_ & features) == features) return;
  passes_.addSceneFeatures(features);
  const std::scoped_lock lock(scene_mutex_);
  next_.features |= features;
  ready_features_ |= features;
}

std::uint64_t Renderer::castRays(std::span<const layout::QueryRay> rays) {
  if ((ready_features_ & layout::kRaysFeature) == 0) passes_.addKindOfView({layout::kRaysFeature});
  ready_features_ |= layout::kRaysFeature;
  const std::scoped_lock lock(scene_mutex_);
  return queries_.add(rays, scene_.latestSerial());
}

std::optional<std::vector<RayAnswer>> Renderer::takeHits(std::uint64_t query) {
  std::optional<std::vector<RayAnswer>> answers = queries_.take(query);
  if (!answers) return answers;
  const std::scoped_lock lock(scene_mutex_);
  for (RayAnswer& answer : *answers) answer.instance = scene_.hasInstance(answer.instance) ? answer.instance : 0;
  return answers;
}

std::uint64_t Renderer::createTexture(Image image) {
  scene::SharedTexture texture = textures_.create(std::move(image));
  const std::scoped_lock lock(scene_mutex_);
  return scene_.paint().textures().insert(std::move(texture));
}

std::uint64_t Renderer::createShader(const ShaderCode& code) {
  auto shader = std::make_shared<HostShader>(set_layout_, code);
  addFeatures(layout::kHostShadersFeature);
  passes_.addShader(shader);
  const std::scoped_lock lock(scene_mutex_);
  const std::uint64_t id = scene_.addShader();
  shaders_[static_cast<std::uint32_t>(id)] = std::move(shader);
  return id;
}

void Renderer::setShaderResources(std::uint64_t id, VkDescriptorSet set) {
  const std::scoped_lock lock(scene_mutex_);
  scene_.checkShader(id);
  shaders_[static_cast<std::uint32_t>(id)]->setResources(set);
}

void Renderer::destroyShader(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  scene_.removeShader(id);
  shaders_[static_cast<std::uint32_t>(id)].reset();
}

std::uint64_t Renderer::createView(const ViewShape& shape) {
  auto view = std::make_shared<View>(device_, shape);
  view->provideFor(device_, shape.kind().features | featuresOf(device_));
  if (shape.output == Output::kGBuffer) addFeatures(layout::kMotionFeature);
  passes_.addKindOfView(shape.kind());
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
  complete(settings, view, device_);
  ViewKind kind = kindOf(settings, view.shape, current_.features);
  // The forward pipeline keeps no ids, so a pick takes a draw of its own.
  const ViewPasses* picking = nullptr;
  if (settings.pick && kind.has(layout::kForwardFeature)) {
    picking = &provideFor(view, unshadedKind(kind));
    kind.features &= ~layout::kPickFeature;
  }
  const ViewPasses& passes = provideFor(view, kind);
  if (listsTriangles(kind.features, settings.max_triangles)) {
    settings.max_triangles = std::min(settings.max_triangles, kMostListedTriangles);
    provideTriangleList(settings.max_triangles);
  }
  frames_.reserveDraws(1 + (picking != nullptr ? 1U : 0U) + (kind.has(layout::kShadowsFeature) ? 1U : 0U));

  if (!view.last_settings || wantsOtherDetail(*view.last_settings, settings)) {
    frames_.latest().moved = true;
    last_moved_frame_ = frames_.latestNumber();
  }
  view.is_moving = view.last_settings && view.last_settings->camera != settings.camera;
  view.moving_frames += view.is_moving ? 1 : 0;
  view.last_settings = settings;

  if (picking != nullptr) {
    ViewSettings unshaded = settings;
    unshaded.targets = {};
    record(command_buffer, shared, unshaded, *picking);
    settings.pick.reset();
  }
  record(command_buffer, shared, settings, passes);
}

const ViewPasses& Renderer::provideFor(View& view, const ViewKind& kind) {
  view.provideFor(device_, kind.features);
  const ViewPasses& passes = passes_.get(kind);
  if (kind.has(layout::kShadowsFeature)) passes_.get(kindOfCasters(kind));
  for (const std::shared_ptr<HostShader>& shader : frames_.latest().shaders) {
    if (!shader || !kind.has(layout::kHostShadersFeature)) continue;
    checkArgument(shader->suits(view.shape.forward), "a shader has no code for this view's pipeline");
    passes.compile(*shader);
  }
  return passes;
}

void Renderer::provideTriangleList(std::uint32_t max_triangles) {
  const std::uint64_t most = std::uint64_t{buffers_.plan.capacity()} * layout::kMaxClusterTriangles;
  const std::uint64_t bytes = std::min<std::uint64_t>(std::bit_ceil(max_triangles), most) * sizeof(std::uint32_t);
  if (bytes <= buffers_.triangle_list.size()) return;
  std::swap(frames_.latest().retired.emplace_back(device_, bytes, gpu::Memory::kDevice, "triangle list"),
            buffers_.triangle_list);
}

void Renderer::record(VkCommandBuffer command_buffer, const std::shared_ptr<View>& view, const ViewSettings& settings,
                      const ViewPasses& passes) {
  Draw& draw = frames_.addDraw(view, settings, false);
  gpu::Commands commands(pipelines_, command_buffer, draw.timer ? &*draw.timer : nullptr);
  PreparedView prepared{&passes, prepare(commands, draw, passes.kind.features)};
  if (!passes.kind.has(layout::kShadowsFeature)) {
    draw.draw_calls = recordView(prepared, nullptr);
    return;
  }

  const Cascades cascades(settings.camera, view->shape.size, settings.lighting.sun_direction, settings.shadow_range,
                          view->shape.shadow_size);
  const ViewSettings from_sun{.camera = cascades.camera,
                              .lod_camera = cascades.camera,
                              .max_triangles = settings.max_triangles,
                              .pixel_error = settings.pixel_error,
                              .hardware_pixels = settings.hardware_pixels,
                              .occlusion = false};
  const ViewKind casting = kindOfCasters(passes.kind);
  PreparedView casters{&passes_.get(casting),
                       prepare(commands, frames_.addDraw(view->cascades, from_sun, true), casting.features)};
  setCascadeConstants(casters.context, prepared.context, cascades);
  draw.draw_calls = recordView(prepared, &casters);
}

ViewContext Renderer::prepare(gpu::Commands& commands, Draw& draw, std::uint32_t features) {
  ViewContext context{.commands = &commands,
                      .scene = &buffers_,
                      .buffers = draw.is_helper ? &buffers_.helper : &buffers_.view,
                      .view = draw.view.get(),
                      .settings = &draw.settings,
                      .descriptors = &draw.descriptors,
                      .shaders = &frames_.latest().shaders,
                      .report = &draw.report,
                      .tree_depth = current_.tree_depth};
  setConstants(context, features, current_.instance_count, frames_.latest().changes);
  draw.descriptors.write(bindingsOf(context, buffers_));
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
          .state_bytes = buffers_.plants.size() + buffers_.colliders.size() + buffers_.past_instances.size() +
                         buffers_.past_rigs.size() + buffers_.triangle_list.size() + (tree_ ? tree_->bytes() : 0),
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
