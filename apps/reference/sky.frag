#version 460

#define FRAGMENT
#include "constants.glsl"
#include "myriad/shaders/lighting.glsl"

void main() {
  display_color = vec4(mode == kShadedMode ? myrToDisplay(myrSky(rayDirection())) : vec3(0.0), 1.0);
  view_depth = 0.0;
}
