#include <glm/gtc/type_ptr.hpp>

#include "api/draw_desc.h"
#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_OUTPUT_BLENDED == static_cast<int>(render::Output::kBlended));
static_assert(MYR_CASCADE_COUNT == layout::kCascadeCount);
static_assert(MYR_MAX_VIEWS == render::kMaxViews);

double& timeOf(MyrViewStats& stats, render::Stage stage) {
  if (stage == render::Stage::kShadows) return stats.shadows_ms;
  return stage == render::Stage::kShading ? stats.shading_ms : stats.visibility_ms;
}

}  // namespace

MyrResult myrGetDefaultLighting(MyrLighting* lighting, MyrError* error) {
  return guard(error, [&] { writeStruct(lighting, kDefaultLighting, "lighting"); });
}

MyrResult myrCreateView(MyrRenderer* renderer, const MyrViewDesc* desc, MyrViewId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    id->value = unwrap(renderer).createView(toShape(desc));
  });
}

MyrResult myrDestroyView(MyrRenderer* renderer, MyrViewId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).destroyView(id.value); });
}

MyrResult myrPlaceCascades(const MyrViewDesc* view, const MyrDrawDesc* draw, MyrCascades* cascades, MyrError* error) {
  return guard(error, [&] {
    const render::ViewShape shape = toShape(view);
    checkArgument(shape.shadow_size > 0, "the view has no shadows");
    const MyrDrawDesc desc = readStruct(draw, "draw");
    const render::Cascades fitted(toCamera(readStruct(desc.camera, "camera")), toSize(desc.rect, shape),
                                  toLighting(desc.lighting).sun_direction, toShadowRange(desc), shape.shadow_size);
    MyrCascades result{};
    for (std::size_t i = 0; i < fitted.cameras.size(); ++i) {
      const render::Camera& camera = fitted.cameras[i];
      const glm::mat4 matrix = camera.clipFrom(camera.position, glm::uvec2(shape.shadow_size));
      std::memcpy(result.clip_from_relative[i], &matrix, sizeof matrix);
    }
    std::memcpy(result.far_depths, &fitted.far_depths, sizeof result.far_depths);
    std::memcpy(result.texel_sizes, &fitted.texel_sizes, sizeof result.texel_sizes);
    writeStruct(cascades, result, "cascades");
  });
}

MyrResult myrBeginFrame(MyrRenderer* renderer, VkCommandBuffer commands, std::uint64_t* frame, MyrError* error) {
  return guard(error, [&] {
    checkArgument(commands != nullptr, "commands is NULL");
    required(frame, "frame") = 0;
    *frame = unwrap(renderer).beginFrame(commands);
  });
}

MyrResult myrDrawView(MyrRenderer* renderer, VkCommandBuffer commands, const MyrDrawDesc* desc, MyrError* error) {
  return guard(error, [&] {
    checkArgument(commands != nullptr, "commands is NULL");
    const MyrDrawDesc draw = readStruct(desc, "desc");
    const render::ViewShape shape = unwrap(renderer).shapeOfView(draw.view.value);
    renderer->drawView(commands, draw.view.value, toSettings(draw, shape, renderer->device()));
  });
}

MyrResult myrCompleteFrame(MyrRenderer* renderer, std::uint64_t frame, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).completeFrame(frame); });
}

MyrResult myrGetPick(MyrRenderer* renderer, MyrViewId id, MyrPick* pick, MyrError* error) {
  return guard(error, [&] {
    const auto [answer, instance] = unwrap(renderer).pickReport(id.value);
    MyrPick result{.frame = answer.frame};
    if (instance) {
      const layout::Pick& found = answer.pick;
      const glm::dvec3 position = answer.eye + glm::dvec3(found.relative);
      const glm::vec3 place = instance->paint_from_grid * glm::dvec4(found.grid_position, 1.0);
      const glm::vec3 facing =
          glm::normalize(glm::dvec3(found.grid_normal) * glm::inverse(glm::dmat3(instance->paint_from_grid)));
      result = {.material = found.material,
                .frame = answer.frame,
                .instance = {instance->id},
                .position = {position.x, position.y, position.z},
                .normal = {found.normal.x, found.normal.y, found.normal.z},
                .paint_position = {place.x, place.y, place.z},
                .paint_normal = {facing.x, facing.y, facing.z},
                .level = found.level,
                .user_data = instance->user_data};
    }
    writeStruct(pick, result, "pick");
  });
}

MyrResult myrGetViewStats(MyrRenderer* renderer, MyrViewId id, MyrViewStats* stats, MyrError* error) {
  return guard(error, [&] {
    const auto [view, image_bytes, settled] = unwrap(renderer).viewReport(id.value);
    MyrViewStats result{.draw_calls = view.draw_calls,
                        .frame = view.frame,
                        .drawn_clusters = view.drawn_clusters,
                        .drawn_triangles = view.drawn_triangles,
                        .drawn_impostors = view.drawn_impostors,
                        .shadow_triangles = view.shadow_triangles,
                        .view_bytes = image_bytes,
                        .achieved_pixel_error = view.achieved_error,
                        .settled = settled,
                        .spilled_triangles = view.spilled_triangles,
                        .traversals = view.traversals,
                        .drawn_light_shadow_maps = view.drawn_light_maps};
    for (const gpu::PassTime& pass : view.passes) {
      result.passes[result.pass_count++] = {.name = pass.name, .ms = pass.milliseconds};
      timeOf(result, render::stageOfPass(pass.name)) += pass.milliseconds;
    }
    writeStruct(stats, result, "stats");
  });
}
