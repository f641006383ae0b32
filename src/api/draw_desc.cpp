#include "api/draw_desc.h"

#include <glm/gtc/type_ptr.hpp>

#include <numbers>
#include <string_view>

#include "api/boundary.h"

namespace myr::api {
namespace {

static_assert(MYR_MODE_SHADED == layout::kShadedMode && MYR_MODE_TEXTURE_LEVEL == layout::kTextureLevelMode);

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

render::Shot toShot(const MyrDrawDesc& desc, std::size_t index) {
  const MyrCamera given = readElement(desc.camera, index, "camera");
  const glm::vec2 jitter = glm::make_vec2(given.jitter);
  checkArgument(glm::all(glm::lessThanEqual(glm::abs(jitter), glm::vec2(16.0F))),
                "the jitter must be within 16 pixels");
  const render::Camera camera = toCamera(given);
  return {{.camera = camera,
           .lod_camera = desc.lod_camera != nullptr ? toCamera(readElement(desc.lod_camera, index, "camera")) : camera,
           .pixel_error = toPixelError(given.pixel_error, toPixelError(desc.pixel_error, 1.0F)),
           .world = given.world},
          jitter};
}

std::vector<render::Shot> toShots(const MyrDrawDesc& desc, const render::ViewShape& shape) {
  checkArgument(desc.first_view < shape.count && desc.view_count <= shape.count - desc.first_view,
                "first_view {} and view_count {} are past the {} views that there are", desc.first_view,
                desc.view_count, shape.count);
  if (shape.count == 1) return {toShot(desc, 0)};
  std::vector<render::Shot> shots(orDefault(desc.view_count, shape.count - desc.first_view));
  for (std::size_t i = 0; i < shots.size(); ++i) shots[i] = withinItem("camera", i, [&] { return toShot(desc, i); });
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

render::DrawSettings toSettings(const MyrDrawDesc& desc, const render::ViewShape& shape, const gpu::Device& device) {
  checkArgument(desc.history_weight >= 0.0F && desc.history_weight <= 1.0F,
                "history_weight must be from 0 to 1, not {}", desc.history_weight);
  std::vector<render::Shot> shots = toShots(desc, shape);
  const layout::CutOptions cut{
      .pixel_error = shots.front().aim.pixel_error,
      .hardware_pixels = hardwarePixels(desc, device),
      .max_triangles = desc.max_triangles,
      .mode = static_cast<std::uint32_t>(knownValue(desc.mode, MYR_MODE_TEXTURE_LEVEL, "the mode")),
      .occlusion = desc.no_occlusion ? 0U : 1U,
      .prefetch = desc.prefetch ? 1U : 0U};
  return {.first_view = desc.first_view,
          .shots = std::move(shots),
          .cut = cut,
          .look = {.lighting = toLighting(desc.lighting), .history_weight = desc.history_weight},
          .shadow_range = toShadowRange(desc),
          .pick = desc.pick ? std::optional(glm::make_vec2(desc.pick_pixel)) : std::nullopt,
          .targets = toTargets(desc)};
}

}  // namespace myr::api
