// The colour attachment, for reading. It is of the same kind as the depth attachment.
#ifndef MYRIAD_COLOR_ATTACHMENT_GLSL
#define MYRIAD_COLOR_ATTACHMENT_GLSL

#include "render/shaders/depth_attachment.glsl"

layout(set = 0, binding = 3) uniform TEXTURE color_attachment;

vec4 attachedColor(uvec2 position, uint which_sample) {
  return texelFetch(color_attachment, attachedTexel(position), int(which_sample));
}

// As output.glsl has it. The alpha of our own attachment is as forward/color.glsl leaves it.
vec4 attachedLight(vec4 color, vec4 background) {
#ifdef OF_HOST
  return vec4(mix(max(color.rgb, 0.0), vec3(0.0), isnan(color.rgb)), 0.0);
#else
  return color.a == 0.0 ? background : vec4(color.rgb, color.a - 1.0);
#endif
}

#endif
