#include <glm/gtc/type_ptr.hpp>

#include <numbers>

#include "api/renderer_object.h"

using namespace myr;
using namespace myr::api;

namespace {

static_assert(MYR_MODE_SHADED == layout::kShadedMode && MYR_MODE_DISTANCE == layout::kDistanceMode);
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
  return {.position = glm::make_vec3(camera.position),
          .world_from_camera = {right, glm::cross(back, right), back},
          .vertical_fov = orDefault(camera.vertical_fov, std::numbers::pi / 3.0),
          .orthographic_height = camera.orthographic_height,
          .near_plane = camera.orthographic_height == 0.0 ? orDefault(camera.near_plane, 0.01) : camera.near_plane,
          .far_plane = camera.far_plane};
}

float hardwarePixels(const MyrDrawDesc& desc, const render::Renderer& renderer) {
  checkArgument(desc.raster <= MYR_RASTER_HARDWARE, "the rasteriser is not a MyrRaster");
  checkArgument(desc.hardware_pixels >= 0.0F, "hardware_pixels cannot be {}", desc.hardware_pixels);
  if (desc.raster == MYR_RASTER_COMPUTE) return layout::kInfiniteError;
  if (desc.raster == MYR_RASTER_HARDWARE) return -1.0F;
  return std::min(orDefault(desc.hardware_pixels, renderer.defaultHardwarePixels()), layout::kInfiniteError);
}

render::ViewSettings toSettings(const MyrDrawDesc& desc, const render::Renderer& renderer) {
  // Errors are sorted by their exponents, and divided by this one, so it is kept well inside a float's range.
  constexpr float kLeastError = 1.0e-9F;
  constexpr float kMostError = 1.0e9F;
  checkArgument(desc.pixel_error >= 0.0F, "the pixel error cannot be {}", desc.pixel_error);
  checkArgument(desc.mode <= MYR_MODE_DISTANCE, "the mode is not a MyrMode");
  return {.camera = toCamera(desc.camera),
          .pixel_error = std::clamp(orDefault(desc.pixel_error, 1.0F), kLeastError, kMostError),
          .hardware_pixels = hardwarePixels(desc, renderer),
          .mode = static_cast<std::uint32_t>(desc.mode),
          .occlusion = !desc.no_occlusion,
          .prefetch = desc.prefetch,
          .color = desc.color,
          .depth = desc.depth};
}

}  // namespace

MyrResult myrGetDefaultLighting(MyrLighting* lighting, MyrError* error) {
  return guard(error, [&] { writeStruct(lighting, kDefaultLighting, "lighting"); });
}

MyrResult myrCreateView(MyrRenderer* renderer, const MyrViewDesc* desc, MyrViewId* id, MyrError* error) {
  return guard(error, [&] {
    required(id, "id") = {};
    const MyrViewDesc view = readStruct(desc, "desc");
    id->value = unwrap(renderer).createView({view.width, view.height});
  });
}

MyrResult myrDestroyView(MyrRenderer* renderer, MyrViewId id, MyrError* error) {
  return guard(error, [&] { unwrap(renderer).destroyView(id.value); });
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

MyrResult myrGetViewStats(MyrRenderer* renderer, MyrViewId id, MyrViewStats* stats, MyrError* error) {
  return guard(error, [&] {
    const auto [view, image_bytes, settled] = unwrap(renderer).viewReport(id.value);
    MyrViewStats result{.draw_calls = view.draw_calls,
                        .frame = view.frame,
                        .drawn_clusters = view.totals.drawn_clusters,
                        .drawn_triangles = view.totals.drawn_triangles,
                        .image_bytes = image_bytes,
                        .achieved_pixel_error = view.totals.achieved_error,
                        .settled = settled};
    for (const gpu::PassTime& pass : view.passes) {
      result.passes[result.pass_count++] = {.name = pass.name, .ms = pass.milliseconds};
      (std::string_view(pass.name) == render::kShadePassName ? result.shading_ms : result.visibility_ms) +=
          pass.milliseconds;
    }
    writeStruct(stats, result, "stats");
  });
}
