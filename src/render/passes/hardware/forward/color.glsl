// The forward pipeline's colour attachment.
#ifndef MYRIAD_FORWARD_COLOR_GLSL
#define MYRIAD_FORWARD_COLOR_GLSL

#include "render/shaders/view.glsl"

layout(location = 0) out vec4 attached_color;

// Our own attachment has, in its alpha, 1 more than the brightness of what is unlit. Where it stays 0, the sky shows.
void attachLight(vec4 light) {
  attached_color = viewHas(kViewHostDepth) ? vec4(light.rgb, 1.0) : vec4(min(light.rgb, kLargestHalf), 1.0 + light.a);
}

#endif
