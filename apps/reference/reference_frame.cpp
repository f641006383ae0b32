#include "reference/reference_frame.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/failure.h"

namespace app {

ReferenceFrame::ReferenceFrame(const MyrCamera& camera, glm::uvec2 target_size, const Look& look,
                               const MyrLighting& lighting, const Bounds& bounds)
    : mode(look.mode),
      orthographic(camera.orthographic_height > 0.0 ? 1 : 0),
      supersampling(look.samples > 1 ? 2 : 1),
      size(target_size * supersampling),
      pixel_error(look.pixel_error),
      shadow_size(look.shadows && look.mode == MYR_MODE_SHADED ? shadowSizeFor(target_size) : 0) {
  project(camera);
  const auto widen = [](const float* three) { return glm::vec4(glm::make_vec3(three), 0.0F); };
  lights = {glm::normalize(widen(lighting.sun_direction)), widen(lighting.sun_color), widen(lighting.zenith_color),
            widen(lighting.horizon_color), widen(lighting.ground_color)};
  gain = std::exp2(lighting.exposure);
  if (shadow_size == 0) return;

  const MyrViewDesc view{
      .struct_size = sizeof view, .width = target_size.x, .height = target_size.y, .shadow_size = shadow_size};
  MyrDrawDesc draw{.struct_size = sizeof draw, .camera = &camera, .lighting = &lighting};
  fitShadows(bounds, draw);
  const auto cascades = get<MyrCascades>(myrPlaceCascades, &view, &draw);
  for (std::size_t i = 0; i < MYR_CASCADE_COUNT; ++i)
    clip_from_relative[i] = glm::make_mat4(cascades.clip_from_relative[i]);
  cascade_depths = glm::make_vec4(cascades.far_depths);
  cascade_texels = glm::make_vec4(cascades.texel_sizes);
}

void ReferenceFrame::project(const MyrCamera& camera) {
  const glm::dvec3 ahead = glm::normalize(glm::make_vec3(camera.forward));
  const glm::dvec3 across = glm::normalize(glm::cross(ahead, glm::make_vec3(camera.up)));
  const double rise = orthographic != 0 ? camera.orthographic_height / 2.0 : std::tan(camera.vertical_fov / 2.0);
  const double run = rise * size.x / size.y;
  const glm::dvec2 terms = orthographic != 0
                               ? glm::dvec2(-1.0, camera.far_plane) / (camera.far_plane - camera.near_plane)
                               : glm::dvec2(0.0, camera.near_plane);
  forward = ahead;
  right = across * run;
  down = glm::cross(ahead, across) * rise;
  depth_terms = terms;
  clip_from_relative[kViewPane] = glm::transpose(
      glm::dmat4({across / run, 0.0}, {glm::cross(ahead, across) / rise, 0.0}, {ahead * terms.x, terms.y},
                 orthographic != 0 ? glm::dvec4(0.0, 0.0, 0.0, 1.0) : glm::dvec4(ahead, 0.0)));
}

}  // namespace app
