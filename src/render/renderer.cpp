#include "render/renderer.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "gpu/features.h"
#include "render/view_constants.h"
#include "scene/materials.h"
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
         before.prefetch != now.prefetch || before.lod_camera != now.lod_camera || before.mode != now.mode ||
         before.shadow_range != now.shadow_range || before.lighting.sun_direction != now.lighting.sun_direction;
}

std::shared_ptr<const scene::Deformation> deformationOf(const format::Hierarchy& mesh) {
  if ((mesh.attributes & layout::kAttributeDeformation) == 0) return nullptr;
  const layout::Node& root = mesh.nodes.front();
  return std::make_shared<scene::Deformation>(mesh.bones, mesh.morph_reaches,
                                              Box{root.center - root.half_size, root.center + root.half_size});
}

std::uint32_t featuresOf(std::span<const Material> materials) {
  std::uint32_t features = 0;
  for (const Material& material : materials) {
    if (material.alpha_mode != AlphaMode::kOpaque) features |= layout::kCutoutsFeature;
    if (material.alpha_mode == AlphaMode::kBlend) features |= layout::kBlendFeature;
    for (const Map& map : material.maps) features |= map.image != kNone ? layout::kTexturesFeature : 0;
  }
  return features;
}

/// A debug mode goes through the visibility buffer, with no shadows and nothing blended.
std::uint32_t featuresOf(const ViewSettings& settings, const ViewShape& shape, std::uint32_t scene_features) {
  const std::uint32_t features = scene_features | shape.features() | (settings.pick ? layout::kPickFeature : 0);
  if (settings.mode == layout::kShadedMode) return features;
  return (features & ~(layout::kForwardFeature | layout::kShadowsFeature | layout::kBlendFeature)) |
         layout::kDebugFeature | (settings.mode == layout::kOverdrawMode ? layout::kOverdrawFeature : 0);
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
      passes_(pipelines_),
      textures_(device_, &staging_, options.max_texture_side),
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
  passes_.addSceneFeatures(features);
  const std::scoped_lock lock(scene_mutex_);
  next_.features |= features;
}

std::uint64_t Renderer::createTexture(Image image) {
  scene::SharedTexture texture = textures_.create(std::move(image));
  const std::scoped_lock lock(scene_mutex_);
  return scene_.paint().textures().insert(std::move(texture));
}

std::uint64_t Renderer::loadAsset(std::shared_ptr<const format::Asset> asset) {
  std::vector<scene::MeshFacts> meshes;
  for (const format::Hierarchy& mesh : asset->meshes()) {
    meshes.push_back({.origin = mesh.origin,
                      .step = static_cast<float>(mesh.step),
                      .triangles = mesh.source_triangles,
                      .deformation = deformationOf(mesh)});
  }
  std::vector<Textures::Request> requests;
  for (const format::StoredImage& image : asset->images()) requests.push_back({image.size, image.kind, image.mean});
  std::vector<std::uint32_t> words;
  std::vector<streaming::ImageLoad> images;
  for (const scene::SharedTexture& texture : within(asset->path(), [&] { return textures_.allocate(requests); })) {
    const auto receive = [this, texture](auto pieces, auto texels) { textures_.write(texture, pieces, texels); };
    images.push_back({asset, static_cast<std::uint32_t>(words.size()), texture->first_level, receive});
    words.push_back(texture->word);
  }
  addFeatures(featuresOf(asset->scene().materials));
  std::vector<layout::Material> materials = scene::packMaterials(asset->scene().materials, words);
  return load(std::make_shared<streaming::FileAsset>(std::move(asset), std::move(materials)), meshes,
              std::move(images));
}

std::uint64_t Renderer::loadPageSource(std::shared_ptr<const format::PageSource> source) {
  addFeatures(featuresOf(source->materials) | layout::kFramesFeature);
  std::vector<layout::Material> materials = scene::packMaterials(source->materials);
  return load(std::make_shared<streaming::GeneratedAsset>(std::move(source), std::move(materials)),
              std::array{scene::MeshFacts{}}, {});
}

std::uint64_t Renderer::load(std::shared_ptr<streaming::PagedAsset> asset, std::span<const scene::MeshFacts> meshes,
                             std::vector<streaming::ImageLoad> images) {
  const std::uint64_t slots = asset->slotCount();
  const std::uint32_t tree_depth = asset->treeDepth();
  const std::scoped_lock lock(scene_mutex_);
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
  images_.load(binding.serial, std::move(images));
  return id;
}

void Renderer::unloadAsset(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  streamer_.unload(scene_.binding(id).serial);
  images_.unload(scene_.binding(id).serial);
  scene_.removeAsset(id);
  asset_slots_ -= slots_by_asset_.extract(id).mapped();
}

streaming::AssetState Renderer::assetState(std::uint64_t id) {
  const std::scoped_lock lock(scene_mutex_);
  return streamer_.stateOf(scene_.binding(id).serial);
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

std::uint64_t Renderer::beginFrame(VkCommandBuffer command_buffer) {
  const std::scoped_lock lock(frame_mutex_);
  streamer_.checkHealth();
  Frame& frame = frames_.begin();
  frame.upload = streamer_.takeUpload();
  std::uint64_t paint_bytes = 0;
  std::uint64_t rig_bytes = 0;
  {
    // After the upload is taken, so that the shaders and the walk suit every asset in it.
    const std::scoped_lock scene_lock(scene_mutex_);
    frame.batch = scene_.takeChanges(frame.changes);
    frame.loading_assets = streamer_.isLoadingAssets() || images_.isBusy();
    frame.textures = textures_.takeWork();
    paint_bytes = std::uint64_t{scene_.paint().extent()} * layout::kPaintRecordBytes;
    rig_bytes = std::uint64_t{scene_.poses().extent()} * layout::kSlotBytes;
    current_ = next_;
    current_.instance_count = scene_.instanceExtent();
  }

  gpu::Commands commands(pipelines_, command_buffer, frame.timer ? &*frame.timer : nullptr);
  commands.pass("update", [&] {
    if (frame.number == 1) {
      commands.use({{&buffers_.pool, gpu::kCopyTo}});
      commands.fill(buffers_.pool, 0, std::uint64_t{buffers_.plan.firstGeometrySlot()} * layout::kSlotBytes);
      commands.prepare(buffers_.no_texture);
    }
    grow(commands, buffers_.paint, paint_bytes, "paint");
    grow(commands, buffers_.rigs, rig_bytes, "rigs");
    UpdatePass::applyTextures(commands, buffers_, frame.textures, staging_);
    update_pass_.applyChanges(commands, buffers_, frame.changes, staging_);
    if (frame.upload) update_pass_.applyUpload(commands, buffers_, *frame.upload, staging_);
  });

  images_.advance();
  if (frame.upload) ++uploads_seen_;
  frame.uploads_seen = uploads_seen_;
  frame.moved = std::exchange(view_destroyed_, false) || !frame.changes.empty();
  if (frame.moved) last_moved_frame_ = frame.number;
  return frame.number;
}

void Renderer::grow(gpu::Commands& commands, gpu::Buffer& buffer, std::uint64_t bytes, const char* name) {
  if (bytes <= buffer.size()) return;
  gpu::Buffer& old = frames_.latest().outgrown.emplace_back(device_, bytes + (bytes / 2), gpu::Memory::kDevice, name);
  std::swap(old, buffer);
  if (old.size() == 0) return;
  commands.use({{&old, gpu::kCopyFrom}, {&buffer, gpu::kCopyTo}});
  commands.copy(old, buffer);
}

void Renderer::drawView(VkCommandBuffer command_buffer, std::uint64_t id, ViewSettings settings) {
  const std::scoped_lock lock(frame_mutex_);
  const std::shared_ptr<View> shared = views_.at(id);
  View& view = *shared;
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
    constexpr std::uint32_t kGeometry = layout::kVertexFeatures | layout::kCutoutsFeature | layout::kPickFeature;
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
  PreparedView prepared = prepare(commands, draw, features);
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
  PreparedView casters = prepare(commands, frames_.addDraw(view->cascades, from_sun, true), casterFeatures(features));
  setCascadeConstants(casters.context, prepared.context, cascades);
  draw.draw_calls = recordView(prepared, &casters);
}

PreparedView Renderer::prepare(gpu::Commands& commands, Draw& draw, std::uint32_t features) {
  ViewBuffers& own = draw.is_cascades ? buffers_.cascades : buffers_.view;
  gpu::Bindings bindings{.constants = &own.constants, .targets = {draw.settings.color, draw.settings.depth}};
  if (draw.view->shape.forward) {
    bindings.attachments = {draw.view->color_attachment->view(), draw.view->depth_attachment->view()};
  }
  std::ranges::transform(buffers_.texture_arrays, bindings.textures.begin(),
                         [&](const auto& array) { return (array ? *array : buffers_.no_texture).view(); });
  draw.descriptors.write(bindings);

  PreparedView prepared{.passes = &passes_.get(features),
                        .context = {.commands = &commands,
                                    .scene = &buffers_,
                                    .buffers = &own,
                                    .view = draw.view.get(),
                                    .settings = &draw.settings,
                                    .descriptors = &draw.descriptors,
                                    .report = &draw.report,
                                    .tree_depth = current_.tree_depth}};
  setConstants(prepared.context, features, current_.instance_count);
  return prepared;
}

void Renderer::waitForStreaming() {
  images_.wait();
  streamer_.wait();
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
    if (draw.timer && !draw.is_cascades) stats.passes = draw.timer->read();
    const ByteSpan report = draw.report.mapped();
    layout::ViewReport head{};
    std::memcpy(&head, report.data(), sizeof head);
    stats.totals = head.totals;
    if (draw.settings.pick) draw.view->picked = {frame.number, frame.batch, draw.settings.camera.position, head.pick};

    stats.complete = !frame.loading_assets && stats.totals.achieved_error <= draw.settings.pixel_error;

    const std::size_t count = std::min(stats.totals.requests, buffers_.plan.request_capacity);
    feedback.requests.resize(feedback.requests.size() + count);
    const std::span<std::byte> added = std::as_writable_bytes(std::span(feedback.requests).last(count));
    std::ranges::copy(report.subspan(sizeof head, added.size()), added.begin());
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
  return !scene_.hasChanges() && status.settled_frame > last_moved_frame_ && !images_.isBusy() && !textures_.hasWork();
}

RendererStats Renderer::stats() {
  const std::scoped_lock lock(frame_mutex_);
  const std::scoped_lock scene_lock(scene_mutex_);
  streaming::StreamerStatus status = streamer_.status();
  status.pool.failures += images_.failures();
  return {.instances = scene_.instanceCount(),
          .scene_triangles = scene_.triangleCount(),
          .geometry_bytes = buffers_.plan.totalBytes(),
          .texture_bytes = textures_.bytes() + buffers_.paint.size(),
          .pose_bytes = buffers_.rigs.size(),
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
