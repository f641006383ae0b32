#include "render/views/draw_constants.h"

#include <algorithm>
#include <bit>

namespace myr::render {
namespace {

static_assert(sizeof(layout::DrawConstants) % sizeof(glm::vec4) == 0 && sizeof(layout::View) % sizeof(glm::vec4) == 0);

/// The stumps of toppled plants take one part in this many of the room for detail.
constexpr std::uint32_t kStumpShare = 16;

/// Of Vulkan's standard samples, from the centre of their pixel.
float sampleReach(std::uint32_t samples) { return 0.5F - (0.5F / static_cast<float>(samples)); }

float opaqueAlpha(const Traversal& traversal) {
  if (traversal.has(layout::kViewCasting) || traversal.view->shape.output == Output::kDepth) return 0.5F;
  return traversal.has(layout::kViewDebug) ? 0.0F : 0.99F;
}

/// Where the last draw's pyramid has a point, as if that draw had been of this size and filled only its own corner.
glm::mat4 pyramidFrom(const Camera& camera, glm::uvec2 drawn_size, const glm::dvec3& origin, glm::uvec2 size) {
  const glm::vec2 share = glm::vec2(drawn_size) / glm::vec2(size);
  glm::mat4 to_corner(1.0F);
  to_corner[0].x = share.x;
  to_corner[1].y = share.y;
  to_corner[3] = {share - 1.0F, 0.0F, 1.0F};
  return to_corner * camera.clipFrom(origin, drawn_size);
}

/// As in layout::View, from the eye's last two steps. There is none unless they are alike, as they are not at a cut.
glm::vec3 pathAhead(const glm::dvec3& before, const glm::dvec3& step) {
  const bool is_steady = 4.0 * glm::dot(before, step) > glm::dot(before, before) + glm::dot(step, step);
  return is_steady ? step * double{layout::kPrefetchTurns} : glm::dvec3(0.0);
}

/// The most clip planes that any shot has.
std::uint32_t countPlanes(const DrawSettings& settings, bool with_oblique) {
  std::size_t most = 0;
  for (const Shot& shot : settings.shots)
    most = std::max(most, shot.aim.clip_planes.size() + (with_oblique && shot.aim.camera.isOblique() ? 1 : 0));
  return static_cast<std::uint32_t>(most);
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
  constants.size = settings.grid.size * shape.supersampling();
  constants.target_origin = settings.grid.origin;
  constants.target_size = settings.grid.extent();
  constants.largest_size = shape.size;
  constants.supersampling = shape.supersampling();
  constants.views = view.views.address();
  if (view.cap_error.size() != 0) constants.cap_error = view.cap_error.address();
  constants.tiles = (traversal.has(layout::kSceneHostShaders) ? view.more_tiles : view.tiles).address();
  if (prefetches) constants.prefetch_turn = view.moving_draws % layout::kPrefetchTurns;
  if (traversal.has(layout::kViewForward) && traversal.has(layout::kViewHostDepth))
    constants.viewport_origin = constants.first_view.origin;
  if (settings.pick) {
    const std::uint64_t picked = settings.grid.viewAt(*settings.pick) - traversal.first_view;
    if (picked < constants.view_count) traversal.picked_view = static_cast<std::uint32_t>(picked);
    constants.pick_pixel = (*settings.pick - settings.grid.origin) % settings.grid.size * shape.supersampling();
  }

  const auto partOf = [&](const gpu::Buffer& of_all) {
    return of_all.address() + (of_all.size() / shape.count * traversal.first_view);
  };
  if (traversal.has(layout::kViewScreenShade)) constants.screen_shade = partOf(view.screen_shade);
  if (traversal.has(layout::kViewHistory)) constants.motion = partOf(view.motion);

  if (!traversal.makesLight()) return;
  if (traversal.kind.drawsGlass()) constants.backdrop = view.backdrop.address();
  if (traversal.kind.composesColors()) constants.colors = view.colors.address();
  if (traversal.has(layout::kSceneBlend)) view.layers.describe(constants);
  if (!traversal.has(layout::kViewHistory) || !settings.targets.hasPicture()) return;
  constants.resolved = view.resolved.address();
  constants.history = partOf(view.history);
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
          .host_depth = {0.0F, 0.0F, 1.0F, 0.0F}};
}

ViewArrays::ViewArrays(const View& view, const DrawSettings& settings, const ViewKind& kind, const Worlds& worlds) {
  const glm::uvec2 size = settings.grid.size * view.shape.supersampling();
  if (kind.has(layout::kViewClipped)) {
    planes_of_views = {settings.shots.size(), countPlanes(settings, true)};
    planes_of_casters = {settings.shots.size() * layout::kCascadeCount, countPlanes(settings, false)};
  }
  views.reserve(settings.shots.size());
  for (const Shot& shot : settings.shots) {
    const Aim& aim = shot.aim;
    const auto index = static_cast<std::uint32_t>(settings.first_view + views.size());
    const ViewPast& past = view.pasts[index];
    const Camera camera = aim.camera.shifted(shot.jitter, aim.size);
    const std::span planes = planes_of_views.of(views.size());
    if (camera.isOblique()) planes.back() = camera.obliqueNearPlane(size);
    for (std::size_t i = 0; i < aim.clip_planes.size(); ++i) planes[i] = camera.toClip(aim.clip_planes[i], size);

    layout::View& own = views.emplace_back(
        describeCamera(camera, size, aim.lod_camera.eye(aim.size), aim.pixel_error / settings.cut.pixel_error));
    own.path = pathAhead(past.step, past.stepTo(aim));
    own.jitter = shot.jitter;
    own.origin = settings.grid.originOf(index);
    own.layers = aim.layers;
    own.world = aim.world;
    own.history = shot.history.kind;
    own.history_plane = shot.history.plane;
    own.still_draws = shot.history.still_draws;
    own.motion_plane = shot.history.motion_plane;
    if (kind.has(layout::kViewHostDepth)) own.host_depth = camera.hostDepth(size);
    if (kind.has(layout::kViewGBuffer | layout::kViewHistory)) {
      const Aim& before = past.aim ? *past.aim : aim;
      own.before_from_relative = before.camera.clipFrom(aim.camera.position, before.size);
      own.history_size = before.size;
    }
    if (settings.cut.occlusion != 0 && past.pyramid_camera) {
      own.has_pyramid = 1;
      own.pyramid_from_relative = pyramidFrom(*past.pyramid_camera, past.pyramid_size, aim.camera.position, aim.size);
    }

    const Worlds::Members members = worlds.membersOf(aim.world);
    own.first_member = members.first;
    own.member_count = members.count;
    instances_per_view = std::max(instances_per_view, worlds.sharedCount() + members.count);
    any_camera_moved = any_camera_moved || (past.aim && past.aim->camera != aim.camera);
    if (kind.has(layout::kViewShadows)) addCascades(settings, shot, view.shape, own, casters, planes_of_casters);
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
      .list_capacity = work.triangles.capacity(),
      .triangle_list = listsTriangles(kind, settings.cut) ? work.triangles.buffer.address() : 0,
      .work = work.lists.address(),
      .impostors = work.lists.address() + plan.listBytes(),
      .counters = traversal.buffers->counters.address(),
  };
  traversal.visibility->describe(constants, traversal.first_view);
  constants.cap_error = constants.counters + offsetof(layout::Counters, cap.error);
  shareRoom(constants, plan, kind);
  constants.clip_plane_count =
      (kind.has(layout::kViewCasting) ? arrays.planes_of_casters : arrays.planes_of_views).each();
  constants.clip_planes = traversal.view->clip_planes.address() + traversal.clipPlaneOffset();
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
