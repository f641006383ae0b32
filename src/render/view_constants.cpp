#include "render/view_constants.h"

#include <algorithm>

namespace myr::render {
namespace {

/// Of Vulkan's standard samples, from the centre of their pixel.
float sampleReach(std::uint32_t samples) { return 0.5F - (0.5F / static_cast<float>(samples)); }

std::uint32_t maskOf(const Targets& targets) {
  std::uint32_t mask = 0;
  for (std::size_t i = 0; i < targets.gbuffer.size(); ++i) mask |= targets.gbuffer[i] != VK_NULL_HANDLE ? 1U << i : 0;
  return mask;
}

/// The stumps of toppled plants take one part in this many of the room for detail.
constexpr std::uint32_t kStumpShare = 16;

float opaqueAlpha(const ViewContext& context) {
  const bool casts = context.has(layout::kCastingFeature) || context.view->shape.output == Output::kDepth;
  if (casts) return 0.5F;
  return context.has(layout::kDebugFeature | layout::kRaysFeature) ? 0.0F : 0.99F;
}

}  // namespace

void setConstants(ViewContext& context, std::uint32_t features, std::uint32_t instance_count,
                  const scene::Changes& changes) {
  const SceneBuffers& scene = *context.scene;
  const View& view = *context.view;
  const ViewSettings& settings = *context.settings;
  const Camera camera = settings.camera.shifted(settings.jitter, view.shape.size);
  const glm::dvec2 half_extent = camera.halfExtent(view.size);
  const auto has = [&](std::uint32_t feature) { return (features & feature) != 0; };
  const std::uint32_t samples = has(layout::kForwardFeature) ? view.shape.samples : 1;
  const bool has_color =
      settings.targets.color != VK_NULL_HANDLE || settings.targets.color_attachment != VK_NULL_HANDLE;
  const std::uint32_t detail_capacity =
      scene.plan.detail_capacity - (has(layout::kPlantsFeature) ? scene.plan.detail_capacity / kStumpShare : 0);
  context.constants = {
      .clip_from_relative = camera.clipFrom(camera.position, view.size),
      .history_from_relative = view.pyramid_camera.value_or(camera).clipFrom(camera.position, view.size),
      .before_from_relative =
          has(layout::kGBufferFeature) ? settings.last_camera.clipFrom(camera.position, view.size) : glm::mat4(1.0F),
      .eye = camera.eye(view.size),
      .lod_eye = settings.lod_camera.eye(view.shape.size),
      .right = camera.world_from_camera[0] * half_extent.x,
      .pixel_error = settings.pixel_error,
      .down = camera.world_from_camera[1] * -half_extent.y,
      .hardware_pixels = settings.hardware_pixels,
      .center = camera.center * glm::dvec2(1.0, -1.0) / half_extent,
      .jitter = settings.jitter,
      .host_depth = has(layout::kHostDepthFeature) ? camera.host_depth : glm::dvec2(1.0, 0.0),
      .samples = samples,
      .targets = maskOf(settings.targets),
      .size = view.size,
      .pitch = view.pitch(),
      .mode = settings.mode,
      .lighting = settings.lighting,
      .winds = {changes.winds[layout::kNow], changes.winds[layout::kBefore]},
      .features = features,
      .supersampling = view.shape.supersampling(),
      .sample_reach = sampleReach(samples),
      .pick_pixel = settings.pick.value_or(glm::uvec2(0)) * view.shape.supersampling(),
      .has_history = settings.occlusion && view.pyramid_camera ? 1U : 0U,
      .instance_count = instance_count,
      .capacity = scene.plan.capacity(),
      .detail_capacity = detail_capacity,
      .request_capacity = scene.plan.request_capacity,
      .scout_turn =
          view.is_moving && !settings.prefetch ? view.moving_frames % layout::kScoutTurns : layout::kScoutTurns,
      .plants_stepped = changes.plant_steps.empty() ? 0U : 1U,
      .stump_capacity = scene.plan.capacity() - detail_capacity - instance_count,
      .max_triangles = settings.max_triangles,
      .batch = changes.batch,
      .list_capacity = static_cast<std::uint32_t>(scene.triangle_list.size() / sizeof(std::uint32_t)),
      .triangle_list = listsTriangles(features, settings.max_triangles) ? scene.triangle_list.address() : 0,
      .pool = scene.pool.address(),
      .grids = scene.grids.address(),
      .past_instances = scene.past_instances.address(),
      .past_rigs = (changes.rig_writes.empty() ? scene.rigs : scene.past_rigs).address(),
      .instances = scene.instances.address(),
      .extras = scene.extras.address(),
      .rigs = scene.rigs.address(),
      .records = scene.records.address(),
      .plants = scene.plants.address(),
      .stirs = scene.plants.address() + (scene.plan.max_instances * sizeof(layout::Plant)),
      .work = scene.work.address(),
      .impostors = scene.work.address() + scene.plan.listBytes(),
      .counters = context.buffers->counters.address(),
      .pixels = view.pixels.address(),
      .pyramid = view.pyramid.address(),
      .tiles = (has(layout::kHostShadersFeature) ? view.more_tiles : view.tiles).address(),
      .colors = has_color && composesColors(features) ? view.colors.address() : 0,
      .report = context.report->address(),
  };
  if (has_color && has(layout::kBlendFeature)) view.layers.describe(context.constants);
  context.constants.opaque_alpha = opaqueAlpha(context);
  std::ranges::copy(view.pyramid_levels, std::begin(context.constants.pyramid_levels));
}

void setCascadeConstants(ViewContext& casters, ViewContext& view, const Cascades& cascades) {
  const View& maps = *casters.view;
  layout::Cascades shared = cascades.constants;
  std::ranges::copy(maps.pyramid_levels, std::begin(shared.receiver_levels));
  shared.depths = maps.pixels.address();
  shared.pitch = maps.pitch();
  // The forward pipeline needs its shadows before it knows what is seen. Blended surfaces are known only if shaded.
  const bool all_known =
      !view.has(layout::kForwardFeature) && (!view.has(layout::kBlendFeature) || view.constants.layers != 0);
  shared.receivers = all_known ? maps.pyramid.address() : 0;

  // A lookup is lifted by both errors and by the filter's reach; see myrSunlit.
  const layout::Eye& eye = view.constants.lod_eye;
  const glm::vec4 depths = eye.corner_secant == 0.0F ? glm::vec4(1.0F) : shared.far_depths;
  const glm::vec4 pixel_texels = depths / eye.pixels_per_metre / shared.texels;
  const float widest = std::max({pixel_texels.x, pixel_texels.y, pixel_texels.z, pixel_texels.w});
  shared.margin = (view.constants.pixel_error * (1.0F + widest)) + 4.0F;

  view.constants.caster_counters = casters.constants.counters;
  view.constants.cascades = casters.constants.cascades = shared;
  casters.constants.detail_capacity /= 2;  // the rest is for instances that walk in more than one cascade
}

}  // namespace myr::render
