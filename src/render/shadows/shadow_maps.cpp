#include "render/shadows/shadow_maps.h"

#include <algorithm>

#include "render/views/draw_constants.h"

namespace myr::render {

ShadowMaps::ShadowMaps(const gpu::Device& device, std::uint32_t size, std::uint32_t most_views)
    : maps(device, glm::uvec2(size), most_views * layout::kCascadeCount, sizeof(float), layout::kReceiverLevel,
           "cascades"),
      views(device, sizeof(layout::View) * most_views * layout::kCascadeCount, gpu::Memory::kDevice,
            "views of cascades") {}

void addCascades(const DrawSettings& settings, const Shot& shot, const ViewShape& shape, layout::View& view,
                 std::vector<layout::View>& casters, ClipPlanes& planes) {
  const Cascades cascades(shot.aim.camera, shot.aim.size, settings.look.lighting.sun_direction, settings.shadow_range,
                          shape.shadow_size);
  view.cascade_depths = cascades.far_depths;
  view.cascade_texels = cascades.texel_sizes;

  // A lookup is lifted by both errors and by the filter's reach; see myrSunlit.
  const glm::vec4 depths = view.lod_eye.corner_secant == 0.0F ? glm::vec4(1.0F) : cascades.far_depths;
  const glm::vec4 pixel_texels = depths / view.lod_eye.pixels_per_metre / cascades.texel_sizes;
  const float widest = std::max({pixel_texels.x, pixel_texels.y, pixel_texels.z, pixel_texels.w});
  const glm::uvec2 size(shape.shadow_size);
  for (const Camera& camera : cascades.cameras) {
    for (std::size_t i = 0; i < shot.aim.clip_planes.size(); ++i)
      planes.of(casters.size())[i] = camera.toClip(shot.aim.clip_planes[i], size);
    layout::View& caster = casters.emplace_back(describeCamera(camera, size, camera.eye(size), view.error_scale));
    caster.layers = shot.aim.shadow_layers;
    caster.first_member = view.first_member;
    caster.member_count = view.member_count;
    caster.receiver_margin = (settings.cut.pixel_error * (view.error_scale + widest)) + 4.0F + layout::kWidestBulge +
                             (shape.has_soft_shadows ? layout::kWidestPenumbra : 0.0F);
  }
}

}  // namespace myr::render
