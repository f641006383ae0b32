#include <glm/gtc/type_ptr.hpp>

#include <numbers>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_MODE_SHADED == layout::kShadedMode && MYR_MODE_RESIDENCY == layout::kResidencyMode);
static_assert(MYR_OUTPUT_DEPTH == static_cast<int>(render::Output::kDepth));
static_assert(MYR_CASCADE_COUNT == layout::kCascadeCount);
static_assert(MYR_MAX_PASSES >= gpu::Timer::kMaxPasses);

constexpr MyrLighting kDefaultLighting{.struct_size = sizeof(MyrLighting),
                                       .sun_direction = {-0.52F, 0.62F, 0.59F},
                                       .sun_color = {1.15F, 1.05F, 0.9F},
                                       .zenith_color = {0.2F, 0.33F, 0.6F},
                                       .horizon_color = {0.66F, 0.71F, 0.78F},
                                       .ground_color = {0.15F, 0.135F, 0.12F}};

render::Camera toCamera(const MyrCamera* from) {
  const MyrCamera camera = readStruct(from, "camera");
  const glm::dvec3 back = -glm::normalize(orDefault(glm::make_vec3(camera.forward), {0.0, 0.0, -1.0}));
  const glm::dvec3 right = glm::normalize(glm::cross(orDefault(glm::make_vec3(camera.up), {0.0, 1.0, 0.0}), back));
  checkArgument(isFinite(right), "the camera's forward and up must be finite, and not along one line");
  render::Camera result{
      .position = glm::make_vec3(camera.position),
      .world_from_camera = {right, glm::cross(back, right), back},
      .vertical_fov = orDefault(camera.vertical_fov, std::numbers::pi / 3.0),
      .orthographic_height = camera.orthographic_height,
      .near_plane = camera.orthographic_height == 0.0 ? orDefault(camera.near_plane, 0.01) : camera.near_plane,
      .far_plane = camera.far_plane};
  if (camera.projection != nullptr) result.setProjection(glm::make_mat4(camera.projection));
  result.validate();
  return result;
}

layout::Lighting toLighting(const MyrLighting* from) {
  const MyrLighting lighting = from == nullptr ? kDefaultLighting : readStruct(from, "lighting");
  const auto color = [](const float* channels) {
    const glm::vec4 value(glm::make_vec3(channels), 0.0F);
    checkArgument(isFinite(value) && value == glm::abs(value),
                  "the colour of a light must be finite, and not negative");
    return value;
  };
  const glm::vec3 sun = glm::normalize(glm::dvec3(glm::make_vec3(lighting.sun_direction)));
  checkArgument(isFinite(sun), "the sun's direction must be finite, and not zero");
  checkArgument(std::abs(lighting.exposure) <= 64.0F, "the exposure must be within 64 of zero");
  return {sun,
          std::exp2(lighting.exposure),
          color(lighting.sun_color),
          color(lighting.zenith_color),
          color(lighting.horizon_color),
          color(lighting.ground_color)};
}

render::ShadowRange toShadowRange(const MyrDrawDesc& desc) {
  const double far_depth = orDefault(desc.shadow_far, 100.0);
  const double near_depth = orDefault(desc.shadow_near, far_depth / 256.0);
  checkArgument(near_depth >= 1.0e-20 && near_depth < far_depth && far_depth <= 1.0e20,
                "shadows cannot run from a depth of {} to {}", near_depth, far_depth);
  return {near_depth, far_depth};
}

render::ViewShape toShape(const MyrViewDesc* from) {
  const MyrViewDesc desc = readStruct(from, "view");
  const MyrPipeline pipeline = knownValue(desc.pipeline, MYR_PIPELINE_FORWARD, "the pipeline");
  const MyrOutput output = knownValue(desc.output, MYR_OUTPUT_DEPTH, "the output");
  const render::ViewShape shape{.size = {desc.width, desc.height},
                                .forward = pipeline == MYR_PIPELINE_FORWARD,
                                .samples = orDefault(desc.samples, 1),
                                .shadow_size = desc.shadow_size,
                                .output = static_cast<render::Output>(output),
                                .color_format = desc.color_format,
                                .depth_format = desc.depth_format};
  shape.validate();
  return shape;
}

double& timeOf(MyrViewStats& stats, render::Stage stage) {
  if (stage == render::Stage::kShadows) return stats.shadows_ms;
  return stage == render::Stage::kShading ? stats.shading_ms : stats.visibility_ms;
}

float hardwarePixels(const MyrDrawDesc& desc, const render::Renderer& renderer) {
  const MyrRaster raster = knownValue(desc.raster, MYR_RASTER_HARDWARE, "the rasteriser");
  checkArgument(desc.hardware_pixels >= 0.0F, "hardware_pixels cannot be {}", desc.hardware_pixels);
  if (raster == MYR_RASTER_COMPUTE) return layout::kInfiniteError;
  if (raster == MYR_RASTER_HARDWARE) return -1.0F;
  return std::min(orDefault(desc.hardware_pixels, renderer.defaultHardwarePixels()), layout::kInfiniteError);
}

render::Targets toTargets(const MyrDrawDesc& desc) {
  const MyrGBuffer images = desc.gbuffer == nullptr ? MyrGBuffer{} : readStruct(desc.gbuffer, "gbuffer");
  return {desc.color,
          desc.depth,
          {images.albedo, images.normal, images.material, images.emissive, images.motion, images.ids},
          desc.color_attachment,
          desc.depth_attachment};
}

glm::vec2 toJitter(const MyrCamera* camera) {
  const glm::vec2 jitter = glm::make_vec2(readStruct(camera, "camera").jitter);
  checkArgument(glm::all(glm::lessThanEqual(glm::abs(jitter), glm::vec2(16.0F))),
                "the jitter must be within 16 pixels");
  return jitter;
}

render::ViewSettings toSettings(const MyrDrawDesc& desc, const render::Renderer& renderer) {
  // Errors are sorted by their exponents, and divided by this one, so it is kept well inside a float's range.
  constexpr float kLeastError = 1.0e-9F;
  constexpr float kMostError = 1.0e9F;
  checkArgument(desc.pixel_error >= 0.0F, "the pixel error cannot be {}", desc.pixel_error);
  return {.camera = toCamera(desc.camera),
          .lod_camera = toCamera(orDefault(desc.lod_camera, desc.camera)),
          .jitter = toJitter(desc.camera),
          .max_triangles = desc.max_triangles,
          .pixel_error = std::clamp(orDefault(desc.pixel_error, 1.0F), kLeastError, kMostError),
          .hardware_pixels = hardwarePixels(desc, renderer),
          .mode = static_cast<std::uint32_t>(knownValue(desc.mode, MYR_MODE_RESIDENCY, "the mode")),
          .occlusion = !desc.no_occlusion,
          .prefetch = desc.prefetch,
          .pick = desc.pick ? std::optional(glm::make_vec2(desc.pick_pixel)) : std::nullopt,
          .lighting = toLighting(desc.lighting),
          .shadow_range = toShadowRange(desc),
          .targets = toTargets(desc)};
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
    const layout::Cascades fitted =
        render::Cascades(toCamera(desc.camera), shape.size, toLighting(desc.lighting).sun_direction,
                         toShadowRange(desc), shape.shadow_size)
            .constants;
    MyrCascades result{};
    std::memcpy(result.clip_from_relative, fitted.clip_from_relative, sizeof result.clip_from_relative);
    std::memcpy(result.far_depths, &fitted.far_depths, sizeof result.far_depths);
    std::memcpy(result.texel_sizes, &fitted.texels, sizeof result.texel_sizes);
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
    unwrap(renderer).drawView(commands, draw.view.value, toSettings(draw, unwrap(renderer)));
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
                .level = found.level};
    }
    writeStruct(pick, result, "pick");
  });
}

MyrResult myrGetViewStats(MyrRenderer* renderer, MyrViewId id, MyrViewStats* stats, MyrError* error) {
  return guard(error, [&] {
    const auto [view, image_bytes, shadow_triangles, settled] = unwrap(renderer).viewReport(id.value);
    MyrViewStats result{.draw_calls = view.draw_calls,
                        .frame = view.frame,
                        .drawn_clusters = view.totals.drawn_clusters,
                        .drawn_triangles = view.totals.drawn_triangles,
                        .drawn_impostors = view.totals.drawn_impostors,
                        .shadow_triangles = shadow_triangles,
                        .view_bytes = image_bytes,
                        .achieved_pixel_error = view.totals.achieved_error,
                        .settled = settled,
                        .spilled_triangles = view.totals.spilled_triangles};
    for (const gpu::PassTime& pass : view.passes) {
      result.passes[result.pass_count++] = {.name = pass.name, .ms = pass.milliseconds};
      timeOf(result, render::stageOfPass(pass.name)) += pass.milliseconds;
    }
    writeStruct(stats, result, "stats");
  });
}
