#version 460

#define FRAGMENT
#include "constants.glsl"
#include "myriad/shaders/debug_colors.glsl"
#include "myriad/shaders/lighting.glsl"

layout(location = 0) in vec3 world_normal;
layout(location = 1) in vec3 linear_color;
layout(location = 2) in float depth;

void main() {
  const vec3 to_eye = -rayDirection();
  const vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal);
  vec3 color;
  if (mode == kShadedMode) {
    color =
        myrToDisplay(myrLight(MyrSurface(base_color * linear_color, metallic, emissive, roughness, normal), to_eye));
  } else {
    color = myrShape(mode == kMaterialMode ? myrIdColor(material) : myrDistanceColor(depth), normal, to_eye);
  }
  display_color = vec4(color, 1.0);
  view_depth = depth;
}
