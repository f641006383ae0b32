#include "api/draw_desc.h"

#include <glm/gtc/type_ptr.hpp>

#include <numbers>
#include <string_view>

#include "api/boundary.h"

namespace myr::api {
namespace {

static_assert(MYR_MODE_SHADED == layout::kShadedMode && MYR_MODE_TEXTURE_LEVEL == layout::kTextureLevelMode);
static_assert(MYR_MODE_BASE_COLOR == layout::kBaseColorChannel &&
              MYR_MODE_TRANSMISSION == layout::kTransmissionChannel);
static_assert(MYR_BACKGROUND_TRANSPARENT == layout::kTransparentBackground);

/// Vulkan does not say how fast a rasteriser is. These chips are built for computing, and have next to none.
bool isComputeChip(std::string_view name) {
  constexpr std::array kNames{"NVIDIA A100", "NVIDIA A800", "NVIDIA H100", "NVIDIA H200",  "NVIDIA H800", "NVIDIA H20",
                              "NVIDIA GH",   "NVIDIA B100", "NVIDIA B200", "NVIDIA GB200", "Instinct"};
  return std::ranges::any_of(kNames, [&](const char* part) { return name.find(part) != std::string_view::npos; });
}

float hardwarePixels(const MyrDrawDesc& desc, const gpu::Device& device) {
  // A cluster of this size has edges of about 8 pixels, where a gaming card's rasteriser starts to fill its quads.
  constexpr float kGamingSplit = 64.0F;
  const MyrRaster raster = knownValue(desc.raster, MYR_RASTER_HARDWARE, "the rasteriser");
  checkArgument(desc.hardware_pixels >= 0.0F, "hardware_pixels cannot be {}", desc.hardware_pixels);
  if (raster == MYR_RASTER_COMPUTE) return layout::kInfiniteError;
  if (raster == MYR_RASTER_HARDWARE) return -1.0F;
  const float suited = isComputeChip(device.properties.deviceName) ? layout::kInfiniteError : kGamingSplit;
  return std::min(orDefault(desc.hardware_pixels, suited), layout::kInfiniteError);
}

float toPixelError(float given, float fallback) {
  // Errors are sorted by their exponents, and divided by this one, so it is kept well inside a float's range.
  constexpr float kLeastError = 1.0e-9F;
  constexpr float kMostError = 1.0e9F;
  checkArgument(given >= 0.0F, "the pixel error cannot be {}", given);
  return std::clamp(orDefault(given, fallback), kLeastError, kMostError);
}

std::vector<glm::dvec4> toPlanes(const MyrCamera& camera) {
  static_assert(MYR_MAX_CLIP_PLANES + 1 == layout::kMaxClipPlanes);
  checkArgument(camera.clip_plane_count <= MYR_MAX_CLIP_PLANES,
                "{} clip planes are past MYR_MAX_CLIP_PLANES, which is {}", camera.clip_plane_count,
                MYR_MAX_CLIP_PLANES);
  checkArgument(camera.clip_planes != nullptr || camera.clip_plane_count == 0, "clip_planes is NULL");
  std::vector<glm::dvec4> planes;
  for (const MyrPlane& given : std::span(camera.clip_planes, camera.clip_plane_count)) {
    const glm::dvec3 normal = glm::normalize(glm::make_vec3(given.normal));
    planes.emplace_back(normal, -glm::dot(normal, glm::make_vec3(given.point)));
    checkArgument(isFinite(glm::vec4(planes.back())),
                  "clip plane {} needs a finite point, and a finite normal that is not zero", planes.size() - 1);
  }
  return planes;
}

render::ViewGrid toGrid(const MyrDrawDesc& desc, const render::ViewShape& shape) {
  const render::ViewGrid grid{{desc.rect.x, desc.rect.y}, toSize(desc.rect, shape), shape.count, shape.rows};
  const glm::uvec2 full = shape.fullGrid().extent();
  const glm::u64vec2 room(orDefault(desc.target_size[0], full.x), orDefault(desc.target_size[1], full.y));
  const glm::u64vec2 end = glm::u64vec2(grid.origin) + glm::u64vec2(grid.extent());
  checkArgument(end.x <= room.x && end.y <= room.y,
                "the draw reaches to ({}, {}), outside targets of {}x{}: move or shrink rect, or set target_size to "
                "the size of the images",
                end.x, end.y, room.x, room.y);
  return grid;
}

render::Shot toShot(const MyrDrawDesc& desc, glm::uvec2 size, std::size_t index) {
  const MyrCamera given = readElement(desc.camera, index, "camera");
  const glm::vec2 jitter = glm::make_vec2(given.jitter);
  checkArgument(glm::all(glm::lessThanEqual(glm::abs(jitter), glm::vec2(16.0F))),
                "the jitter must be within 16 pixels");
  const render::Camera camera = toCamera(given);
  const std::uint32_t layers = orDefault(given.layers, ~0U);
  return {{.camera = camera,
           .lod_camera = desc.lod_camera != nullptr ? toCamera(readElement(desc.lod_camera, index, "camera")) : camera,
           .pixel_error = toPixelError(given.pixel_error, toPixelError(desc.pixel_error, 1.0F)),
           .size = size,
           .world = given.world,
           .layers = layers,
           .shadow_layers = orDefault(given.shadow_layers, layers),
           .clip_planes = toPlanes(given)},
          jitter};
}

std::vector<render::Shot> toShots(const MyrDrawDesc& desc, const render::ViewGrid& grid) {
  checkArgument(desc.first_view < grid.count && desc.view_count <= grid.count - desc.first_view,
                "first_view {} and view_count {} are past the {} views that there are", desc.first_view,
                desc.view_count, grid.count);
  if (grid.count == 1) return {toShot(desc, grid.size, 0)};
  std::vector<render::Shot> shots(orDefault(desc.view_count, grid.count - desc.first_view));
  for (std::size_t i = 0; i < shots.size(); ++i)
    shots[i] = withinItem("camera", i, [&] { return toShot(desc, grid.size, i); });
  return shots;
}

render::Targets toTargets(const MyrDrawDesc& desc) {
  const MyrGBuffer images = desc.gbuffer == nullptr ? MyrGBuffer{} : readStruct(desc.gbuffer, "gbuffer");
  return {{images.albedo, images.normal, images.material, images.emissive, images.motion, images.ids, desc.color,
           desc.linear_color, desc.depth},
          desc.color_attachment,
          desc.depth_attachment};
}

}  // namespace

render::ViewShape toShape(const MyrViewDesc* from) {
  const MyrViewDesc desc = readStruct(from, "view");
  const MyrPipeline pipeline = knownValue(desc.pipeline, MYR_PIPELINE_FORWARD, "the pipeline");
  const MyrOutput output = knownValue(desc.output, MYR_OUTPUT_BLENDED, "the output");
  const render::ViewShape shape{.size = {desc.width, desc.height},
                                .count = orDefault(desc.count, 1),
                                .rows = orDefault(desc.rows, orDefault(desc.count, 1)),
                                .forward = pipeline == MYR_PIPELINE_FORWARD,
                                .has_history = desc.temporal_antialiasing,
                                .has_occlusion = desc.ambient_occlusion,
                                .has_soft_shadows = desc.soft_shadows,
                                .samples_host_color = desc.sampled_color_attachment,
                                .samples = orDefault(desc.samples, 1),
                                .shadow_size = desc.shadow_size,
                                .output = static_cast<render::Output>(output),
                                .color_format = desc.color_format,
                                .depth_format = desc.depth_format};
  shape.validate();
  return shape;
}

glm::uvec2 toSize(const MyrRect& rect, const render::ViewShape& shape) {
  checkArgument(rect.width <= shape.size.x && rect.height <= shape.size.y,
                "a rect of {}x{} is larger than its view, {}x{}: create the view at the largest size that it will have",
                rect.width, rect.height, shape.size.x, shape.size.y);
  checkArgument((rect.width == 0) == (rect.height == 0), "a rect cannot be {}x{}: skip the draw of an empty one",
                rect.width, rect.height);
  return orDefault(glm::uvec2(rect.width, rect.height), shape.size);
}

render::Camera toCamera(const MyrCamera& camera) {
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
  const MyrBackground background = knownValue(lighting.background, MYR_BACKGROUND_TRANSPARENT, "the background");
  const glm::vec3 behind =
      background == MYR_BACKGROUND_COLOR ? glm::make_vec3(lighting.background_color) : glm::vec3(0);
  checkArgument(isFinite(behind) && behind == glm::clamp(behind, 0.0F, 1.0F), "background_color must be from 0 to 1");
  checkArgument(std::isfinite(lighting.environment_rotation), "the environment's rotation must be finite");
  checkArgument(lighting.environment_intensity >= 0.0F && lighting.environment_intensity <= 1.0e12F,
                "the environment's intensity must be from 0 to 10^12");
  checkArgument(lighting.sun_radius >= 0.0F && lighting.sun_radius <= 0.5F, "sun_radius must be from 0 to 0.5");
  checkArgument(lighting.occlusion_radius >= 0.0F, "occlusion_radius cannot be {}", lighting.occlusion_radius);
  return {.sun_direction = sun,
          .gain = std::exp2(lighting.exposure),
          .sun_color = color(lighting.sun_color),
          .zenith_color = color(lighting.zenith_color),
          .horizon_color = color(lighting.horizon_color),
          .ground_color = color(lighting.ground_color),
          .background_color = behind,
          .background = static_cast<std::uint32_t>(background),
          .environment_turn = glm::fract(lighting.environment_rotation / (2.0F * std::numbers::pi_v<float>)),
          .environment_gain = lighting.environment_intensity,
          .sun_tangent = std::tan(lighting.sun_radius),
          .occlusion_radius = lighting.occlusion_radius};
}

render::ShadowRange toShadowRange(const MyrDrawDesc& desc) {
  const double far_depth = orDefault(desc.shadow_far, 100.0);
  const double near_depth = orDefault(desc.shadow_near, far_depth / 256.0);
  checkArgument(near_depth >= 1.0e-20 && near_depth < far_depth && far_depth <= 1.0e20,
                "shadows cannot run from a depth of {} to {}", near_depth, far_depth);
  return {near_depth, far_depth};
}

render::DrawSettings toSettings(const MyrDrawDesc& desc, const render::ViewShape& shape, const gpu::Device& device) {
  const auto mode = static_cast<std::uint32_t>(knownValue(desc.mode, MYR_MODE_TRANSMISSION, "the mode"));
  const bool is_channel = mode >= layout::kBaseColorChannel;
  const render::ViewGrid grid = toGrid(desc, shape);
  std::vector<render::Shot> shots = toShots(desc, grid);
  const layout::CutOptions cut{.pixel_error = shots.front().aim.pixel_error,
                               .hardware_pixels = hardwarePixels(desc, device),
                               .max_triangles = desc.max_triangles,
                               .mode = is_channel ? layout::kShadedMode : mode,
                               .occlusion = desc.no_occlusion ? 0U : 1U,
                               .prefetch = desc.prefetch ? 1U : 0U};
  return {.grid = grid,
          .first_view = desc.first_view,
          .shots = std::move(shots),
          .cut = cut,
          .look = {.lighting = toLighting(desc.lighting), .channel = is_channel ? mode : layout::kNoChannel},
          .environment = desc.lighting == nullptr ? 0 : readStruct(desc.lighting, "lighting").environment.value,
          .shadow_range = toShadowRange(desc),
          .pick = desc.pick ? std::optional(glm::make_vec2(desc.pick_pixel)) : std::nullopt,
          .targets = toTargets(desc)};
}

}  // namespace myr::api
