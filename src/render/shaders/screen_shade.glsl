// What the depth around each pixel says of its light: how much of the sky reaches it, and how much of the sun.
#ifndef MYRIAD_SCREEN_SHADE_GLSL
#define MYRIAD_SCREEN_SHADE_GLSL

#include "render/shaders/visibility.glsl"

uint screenShadeIndex(uint plane, uvec2 position) {
  return (view_index * kScreenShadePlanes + plane) * draw.view_pixels + position.y * draw.pitch + position.x;
}

uint loadScreenWord(uint plane, uvec2 position) {
  return Words(draw.screen_shade).at[screenShadeIndex(plane, position)];
}
vec2 loadScreenShade(uint plane, uvec2 position) { return unpackUnorm2x16(loadScreenWord(plane, position)); }

#endif
