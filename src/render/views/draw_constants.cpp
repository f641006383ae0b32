#include "render/views/draw_constants.h"

#include <algorithm>
#include <bit>

namespace myr::render {
namespace {

/// The stumps of toppled plants take one part in this many of the room for detail.
constexpr std::uint32_t kStumpShare = 16;

/// Of Vulkan's standard samples, from the centre of their pixel.
float sampleReach(std::uint32_t samples) { return 0.5F - (0.5F / static_cast<float>(samples)); }

float opaqueAlpha(const Traversal& traversal) {
  if (traversal.has(layout::kViewCasting) || traversal.view->shape.output == Output::kDepth) return 0.5F;
  return traversal.has(layout::kViewDebug) ? 0.0F : 0.99F;
}

std::uint32_t historyOf(const View& view, const ViewPast& past, const Aim& aim, const Frame& frame) {
  if (!past.history) return layout::kNoHistory;
  const bool is_still = past.aim == aim && *past.history == std::pair(frame.scene_version, view.options_version);
  return is_still ? layout::kStillHistory : layout::kMovedHistory;
}

/// Each instance that a view may see has room for its root, so that none is ever lost. Detail gets what that leaves.
void shareRoom(layout::DrawConstants& constants, const MemoryPlan& plan, const ViewKind& kind) {
  const bool casts = kind.has(layout::kViewCasting);
  const std::uint32_t roots = casts ? 0 : constants.view_count * constants.instances_per_view;
  const std::uint32_t spare = plan.capacity() - std::max(roots, plan.max_instances);
  constants.capacity = plan.capacity();
  constants.detail_capacity = spare - (kind.has(layout::kScenePlants) ? spare / kStumpShare : 0);
  if (casts) constants.detail_capacity /= 2;  // the rest is for instances that are in more than one cascade
  constants.admitted = plan.capacity() - constants.detail_capacity - roots;
}

/// What only the views themselves have, and not their cascades.
void setOutputs(Traversal& traversal, const DrawSettings& settings, bool prefetches) {
  layout::DrawConstants& constants = traversal.constants;
  const View& view = *traversal.view;
  const ViewShape& shape = view.shape;
  constants.targets = settings.targets.mask();
  constants.target_size = shape.targetSize();
  constants.supersampling = shape.supersampling();
  constants.views = view.views.address();
  constants.tiles = (traversal.has(layout::kSceneHostShaders) ? view.more_tiles : view.tiles).address();
  if (prefetches) constants.prefetch_turn = view.moving_draws % layout::kPrefetchTurns;
  if (traversal.has(layout::kViewForward) && traversal.has(layout::kViewHostDepth))
    constants.viewport_origin = constants.first_view.origin;
  if (settings.pick) {
    const std::uint64_t picked = shape.viewAt(*settings.pick) - traversal.first_view;
    if (picked < constants.view_count) traversal.picked_view = static_cast<std::uint32_t>(picked);
    constants.pick_pixel = *settings.pick % shape.size * shape.supersampling();
  }

  if (!traversal.makesLight()) return;
  if (traversal.kind.composesColors()) constants.colors = view.colors.address();
  if (traversal.has(layout::kSceneBlend)) view.layers.describe(constants);
  if (!traversal.has(layout::kViewHistory) || !settings.targets.hasPicture()) return;
  constants.resolved = view.resolved.address();
  constants.history = view.history.address() + (view.history.size() / shape.count * traversal.first_view);
}

}  // namespace

layout::View describeCamera(const Camera& camera, glm::uvec2 size, layout::Eye lod_eye, float error_scale) {
  const glm::dvec2 half_extent = camera.halfExtent(size);
  lod_eye.pixels_per_metre /= error_scale;
  return {.clip_from_relative = camera.clipFrom(camera.position, size),
          .eye = camera.eye(size),
          .lod_eye = lod_eye,
          .right = camera.world_from_camera[0] * half_extent.x,
          .down = camera.world_from_camera[1] * -half_extent.y,
          .error_scale = error_scale,
          .center = camera.center * glm::dvec2(1.0, -1.0) / half_extent,
          .host_depth = {1.0F, 0.0F}};
}

ViewArrays::ViewArrays(const View& view, const DrawSettings& settings, const ViewKind& kind, const Worlds& worlds,
                       const Frame& frame) {
  const glm::uvec2 size = view.visibility.size;
  views.reserve(settings.shots.size());
  for (const Shot& shot : settings.shots) {
    const Aim& aim = shot.aim;
    const auto index = static_cast<std::uint32_t>(settings.first_view + views.size());
    const ViewPast& past = view.pasts[index];
    layout::View& own = views.emplace_back(describeCamera(aim.camera.shifted(shot.jitter, view.shape.size), size,
                                                          aim.lod_camera.eye(view.shape.size),
                                                          aim.pixel_error / settings.cut.pixel_error));
    own.jitter = shot.jitter;
    own.origin = view.shape.originOf(index);
    own.history = historyOf(view, past, aim, frame);
    own.history_plane = past.history_plane;
    if (kind.has(layout::kViewHostDepth)) own.host_depth = aim.camera.host_depth;
    if (kind.has(layout::kViewGBuffer | layout::kViewHistory))
      own.before_from_relative = (past.aim ? past.aim->camera : aim.camera).clipFrom(aim.camera.position, size);
    if (settings.cut.occlusion != 0 && past.pyramid_camera) {
      own.has_pyramid = 1;
      own.pyramid_from_relative = past.pyramid_camera->clipFrom(aim.camera.position, size);
    }

    const Worlds::Members members = worlds.membersOf(aim.world);
    own.first_member = members.first;
    own.member_count = members.count;
    instances_per_view = std::max(instances_per_view, worlds.sharedCount() + members.count);
    any_camera_moved = any_camera_moved || (past.aim && past.aim->camera != aim.camera);
    if (kind.has(layout::kViewShadows)) addCascades(settings, shot, view.shape, own, casters);
  }
}

void setConstants(Traversal& traversal, const DrawSettings& settings, const ViewArrays& arrays) {
  const ViewKind& kind = traversal.kind;
  const WorkLists& work = *traversal.work;
  const MemoryPlan& plan = traversal.scene->plan;
  layout::DrawConstants& constants = traversal.constants;
  constants = {
      .first_view = traversal.views.front(),
      .cut = settings.cut,
      .look = settings.look,
      .scene_features = kind.scene,
      .view_features = kind.view,
      .device_features = kind.device,
      .view_count = static_cast<std::uint32_t>(traversal.views.size()),
      .view_shift = static_cast<std::uint32_t>(std::bit_width(traversal.frame->instance_count)),
      .instances_per_view = arrays.instances_per_view,
      .prefetch_turn = layout::kPrefetchTurns,
      .samples = kind.samples,
      .supersampling = 1,
      .sample_reach = sampleReach(kind.samples),
      .opaque_alpha = opaqueAlpha(traversal),
      .list_capacity = static_cast<std::uint32_t>(work.triangle_list.size() / sizeof(std::uint32_t)),
      .triangle_list = listsTriangles(kind, settings.cut) ? work.triangle_list.address() : 0,
      .work = work.lists.address(),
      .impostors = work.lists.address() + plan.listBytes(),
      .counters = traversal.buffers->counters.address(),
  };
  traversal.visibility->describe(constants, traversal.first_view);
  shareRoom(constants, plan, kind);
  if (kind.has(layout::kViewCasting)) {
    constants.cut.occlusion = 0;
    constants.views = traversal.view->shadows->views.address();
  } else {
    setOutputs(traversal, settings, arrays.any_camera_moved && settings.cut.prefetch == 0);
  }
}

void joinCasters(Traversal& views, Traversal& casters) {
  layout::DrawConstants& maps = casters.constants;
  // The forward pipeline needs its shadows before it knows what is seen. Blended surfaces are known only if shaded.
  if (views.has(layout::kViewForward) || (views.has(layout::kSceneBlend) && views.constants.layers == 0))
    maps.pyramid = 0;
  layout::Shadows& shadows = views.constants.shadows;
  shadows = {.views = maps.views,
             .depths = maps.pixels,
             .receivers = maps.pyramid,
             .counters = maps.counters,
             .size = maps.size.x,
             .pitch = maps.pitch};
  std::ranges::copy(maps.pyramid_levels, std::begin(shadows.receiver_levels));
}

}  // namespace myr::render
