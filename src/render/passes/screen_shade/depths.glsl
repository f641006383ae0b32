// The view's depth, as points along its own axes: right, down and forward.
#ifndef MYRIAD_DEPTHS_GLSL
#define MYRIAD_DEPTHS_GLSL

#include "render/shaders/screen_shade.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// The depth of the sky. Its square still fits a float.
const float kFarAway = 1.0e15;

void storeScreenWord(uint plane, uvec2 position, uint word) {
  WordsToWrite words = WordsToWrite(draw.screen_shade);
  words.at[screenShadeIndex(plane, position)] = word;
}

uvec2 clampToView(ivec2 position) { return uvec2(clamp(position, ivec2(0), ivec2(draw.size) - 1)); }
float depthAt(ivec2 position) { return uintBitsToFloat(loadScreenWord(kDepthPlane, clampToView(position))); }

// The side of a pixel at a depth, each way.
vec2 pixelSides(float depth) {
  return vec2(length(view.right), length(view.down)) * 2.0 / vec2(draw.size) * (isOrthographic() ? 1.0 : depth);
}

vec2 viewAxis() { return 0.5 * vec2(draw.size) * (1.0 - view.center); }

vec3 pointAt(ivec2 position) {
  const float depth = depthAt(position);
  return vec3((vec2(clampToView(position)) + 0.5 - viewAxis()) * pixelSides(depth), depth);
}

// The step along an axis, 1 or -1, that stays on a pixel's own surface: the side whose next two pixels lead back to it.
int flatterSide(ivec2 position, ivec2 axis) {
  const float depth = depthAt(position);
  const float after = abs(2.0 * depthAt(position + axis) - depthAt(position + 2 * axis) - depth);
  const float before = abs(2.0 * depthAt(position - axis) - depthAt(position - 2 * axis) - depth);
  const int along = position.x * axis.x + position.y * axis.y;
  const int last = int(draw.size.x) * axis.x + int(draw.size.y) * axis.y - 1;
  return along < 2 || (along + 2 <= last && after < before) ? 1 : -1;
}

#endif
