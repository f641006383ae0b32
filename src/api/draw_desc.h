// From the host's description of a draw to the renderer's.
#pragma once

#include <myriad/renderer.h>

#include "render/views/draw_settings.h"

namespace myr::api {

inline constexpr MyrLighting kDefaultLighting{.struct_size = sizeof(MyrLighting),
                                              .sun_direction = {-0.52F, 0.62F, 0.59F},
                                              .sun_color = {1.15F, 1.05F, 0.9F},
                                              .zenith_color = {0.2F, 0.33F, 0.6F},
                                              .horizon_color = {0.66F, 0.71F, 0.78F},
                                              .ground_color = {0.15F, 0.135F, 0.12F},
                                              .environment_intensity = 1.0F,
                                              .sun_radius = 0.015F};

render::ViewShape toShape(const MyrViewDesc* from);
/// Of each view of a draw.
glm::uvec2 toSize(const MyrRect& rect, const render::ViewShape& shape);
render::Camera toCamera(const MyrCamera& camera);
/// Null is the default.
layout::Lighting toLighting(const MyrLighting* from);
render::ShadowRange toShadowRange(const MyrDrawDesc& desc);

/// For a view, or a batch, of this shape on this device.
render::DrawSettings toSettings(const MyrDrawDesc& desc, const render::ViewShape& shape, const gpu::Device& device);

}  // namespace myr::api
