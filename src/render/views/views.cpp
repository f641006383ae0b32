#include "render/views/views.h"

#include <algorithm>

#include "core/bytes.h"

namespace myr::render {
namespace {

/// Mali loses the device past about 180 MB of vertex output in a pass. A triangle's takes up to 170 bytes in the
/// deferred pipeline, and 400 in the forward.
constexpr std::uint32_t kPhoneTriangles = 1'000'000;
constexpr std::uint32_t kPhoneForwardTriangles = 400'000;

layout::DeviceFeatures featuresOf(const gpu::Device& device, const MemoryPlan& plan) {
  // A larger budget has lists that one draw of a mesh shader might not cover.
  const bool meshes = device.has_mesh_shaders && plan.capacity() <= layout::kMeshRow * layout::kMaxWorkgroups;
  return onlyIf(device.tier == gpu::Tier::kMobile, layout::kDeviceMobile) |
         onlyIf(device.has_phone_limits, layout::kDevicePhone) | onlyIf(meshes, layout::kDeviceMeshShaders) |
         onlyIf(device.has_output_layer, layout::kDeviceLayers);
}

/// Fills in what depends on the device.
void complete(DrawSettings& settings, const ViewKind& kind) {
  layout::CutOptions& cut = settings.cut;
  if (cut.prefetch != 0) settings.targets = {};
  const std::uint32_t phone_cap = kind.has(layout::kViewForward) ? kPhoneForwardTriangles : kPhoneTriangles;
  if (cut.max_triangles == 0) cut.max_triangles = kind.has(layout::kDevicePhone) ? phone_cap : layout::kNoTriangleCap;
  if (kind.has(layout::kDeviceMobile)) cut.hardware_pixels = -1.0F;
}

bool hasSun(const DrawSettings& settings) { return glm::vec3(settings.look.lighting.sun_color) != glm::vec3(0.0F); }

/// Returns true if they may need other detail than the last draw's.
bool noteOptions(View& view, const DrawSettings& settings) {
  layout::CutOptions cut = settings.cut;
  cut.pixel_error = 0.0F;  // each view's aim has its own
  const std::optional<DrawSettings> last =
      std::exchange(view.last_options, DrawSettings{.cut = cut,
                                                    .look = settings.look,
                                                    .environment = settings.environment,
                                                    .shadow_range = settings.shadow_range});
  const bool cut_differs = !last || differ(last->cut, cut);
  const bool shadows_differ = last && (last->shadow_range != settings.shadow_range ||
                                       last->look.lighting.sun_direction != settings.look.lighting.sun_direction ||
                                       hasSun(*last) != hasSun(settings));
  if (cut_differs) view.views_that_fit.reset();
  if (cut_differs || shadows_differ || differ(last->look, settings.look) || last->environment != settings.environment)
    ++view.options_version;
  return cut_differs || shadows_differ;
}

bool writesHistory(const DrawSettings& settings, const ViewKind& kind) {
  return kind.has(layout::kViewHistory) && settings.targets.hasPicture();
}

void planHistories(const View& view, DrawSettings& settings, Frame& frame) {
  const bool is_restless = std::ranges::any_of(frame.shaders, [](const auto& shader) { return shader != nullptr; });
  for (std::size_t i = 0; i < settings.shots.size(); ++i) {
    Shot& shot = settings.shots[i];
    const ViewPast& past = view.pasts[settings.first_view + i];
    shot.history = past.history.plan({frame.scene_version, view.options_version}, past.aim == shot.aim, is_restless);
    shot.jitter = shot.history.jitter;
    frame.is_converging |= shot.history.is_converging;
  }
}

/// Returns true if any view's aim differs from its last.
bool noteShots(View& view, const DrawSettings& settings, const ViewKind& kind, const Frame& frame) {
  bool differs = false;
  for (std::size_t i = 0; i < settings.shots.size(); ++i) {
    const Aim& aim = settings.shots[i].aim;
    ViewPast& past = view.pasts[settings.first_view + i];
    differs = differs || past.aim != aim;
    if (past.aim && past.aim->pixel_error != aim.pixel_error) view.views_that_fit.reset();
    past.step = past.stepTo(aim);
    past.aim = aim;
    if (settings.cut.occlusion != 0) std::tie(past.pyramid_camera, past.pyramid_size) = std::tie(aim.camera, aim.size);
    if (writesHistory(settings, kind)) {
      past.history.advance(settings.shots[i].history, {frame.scene_version, view.options_version});
    } else {
      past.history.forget();
    }
  }
  return differs;
}

}  // namespace

Views::Views(Context& context, GpuScene& scene, PassCache& passes, const Worlds& worlds, Feedback& feedback,
             std::uint64_t light_map_budget_bytes)
    : work_(context.device, scene.plan),
      light_maps_(context.device, light_map_budget_bytes),
      shared_{&context, &scene, &work_, &worlds, &feedback, &light_maps_},
      passes_(&passes),
      device_features_(featuresOf(context.device, scene.plan)) {}

std::shared_ptr<View> Views::make(const ViewShape& shape) const {
  const gpu::Device& device = shared_.context->device;
  shape.checkLimits(device.properties.limits);
  auto view = std::make_shared<View>(device, shape);
  view->provideFor(device, kindOf(shape).in({}));
  passes_->add({.views = {kindOf(shape)}});
  return view;
}

void Views::remove(std::uint64_t id) {
  views_.erase(id);
  any_removed_ = true;
}

void Views::draw(VkCommandBuffer command_buffer, Frame& frame, std::uint64_t id, DrawSettings settings) {
  const std::shared_ptr<View> view = views_.at(id);
  settings.validate(view->shape);
  complete(settings, kindOf(view->shape));
  const auto [kind, for_ids] = kindOf(view->shape).drawnWith(settings.options(), frame.features);
  if (listsTriangles(kind, settings.cut)) provideTriangleList(frame, kind, settings.cut);
  if (kind.has(layout::kSceneBlend) && kind.has(layout::kSceneShaping) && !view->layers.fitsShaped())
    frame.retired.push_back(std::exchange(view->layers.buffer, {}));  // the draw makes a larger one
  frame.moved = noteOptions(*view, settings) || frame.moved;
  if (writesHistory(settings, kind)) planHistories(*view, settings, frame);

  std::list<Draw> draws;
  std::optional<DrawSettings> of_ids;
  if (for_ids) {
    of_ids = settings;
    of_ids->targets = {};
    if (kind.redrawsForDepth())
      std::swap(of_ids->targets.images[layout::kDepthTarget], settings.targets.images[layout::kDepthTarget]);
    prepareDraw(draws, view, *of_ids, *for_ids, frame);
  }
  prepareDraw(draws, view, settings, kind, frame);

  frame.moved = noteShots(*view, settings, kind, frame) || frame.moved;
  view->moving_draws += draws.back().anyCameraMoved() ? 1U : 0U;
  if (of_ids) draws.front().record(command_buffer, *of_ids, frame);
  draws.back().record(command_buffer, settings, frame);
  draws_[frame.slot].splice(draws_[frame.slot].end(), draws);
}

void Views::prepareDraw(std::list<Draw>& draws, const std::shared_ptr<View>& view, const DrawSettings& settings,
                        const ViewKind& kind, Frame& frame) {
  const std::optional<ViewKind> of_lights = kind.ofLightMaps();
  const bool has_cascades = kind.has(layout::kViewShadows) && hasSun(settings);
  const Draw::Passes passes{&passes_->get(kind), has_cascades ? &passes_->get(kind.ofCasters()) : nullptr,
                            of_lights ? &passes_->get(*of_lights) : nullptr};
  for (const std::shared_ptr<HostShader>& shader : frame.shaders) {
    if (!shader) continue;
    checkArgument(!kind.has(layout::kSceneHostShaders) || shader->suits(view->shape.forward),
                  "a shader has no code for this view's pipeline");
    for (const ViewPasses* each : {passes.of_views, passes.of_casters, passes.of_lights}) {
      if (each != nullptr) each->compile(*shader);
    }
  }
  if (spare_draws_.empty()) spare_draws_.emplace_back(shared_);
  draws.splice(draws.end(), spare_draws_, spare_draws_.begin());
  draws.back().prepare(view, settings, passes, frame, draws.size() > 1);
}

// Without indices, clusters are padded. So a cap on the hardware's triangles has room for them all from the start.
void Views::provideTriangleList(Frame& frame, const ViewKind& kind, layout::CutOptions& cut) {
  std::uint64_t least = 0;
  if (kind.has(layout::kViewHardwareOnly) && cut.max_triangles != layout::kNoTriangleCap) {
    // The forward pipeline draws a host's cutouts again, for what they blend.
    const std::uint32_t draws =
        kind.has(layout::kViewForward) && kind.has(layout::kSceneHostShaders) && kind.cutsOut() ? 2 : 1;
    cut.max_triangles = std::min(cut.max_triangles, work_.triangles.most() / draws);
    least = draws * std::min<std::uint64_t>(cut.max_triangles, std::uint64_t{shared_.scene->plan.capacity()} *
                                                                   layout::kMaxClusterTriangles);
  }
  work_.triangles.provide(frame, static_cast<std::uint32_t>(least));
}

bool Views::readBack(const Frame& frame, bool lacked_tiles) {
  bool was_crowded = false;
  for (Draw& draw : draws_[frame.slot]) was_crowded = draw.readBack(frame, lacked_tiles) || was_crowded;
  spare_draws_.splice(spare_draws_.end(), draws_[frame.slot]);
  return was_crowded;
}

}  // namespace myr::render
