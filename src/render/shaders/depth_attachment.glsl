// The depth attachment, for reading. TEXTURE says what it is. If OF_HOST is defined, it is the host's, which has all
// the views side by side; or else it is our own, with a layer for each.
#ifndef MYRIAD_DEPTH_ATTACHMENT_GLSL
#define MYRIAD_DEPTH_ATTACHMENT_GLSL

#extension GL_EXT_samplerless_texture_functions : require

#include "render/shaders/view.glsl"

#ifdef OF_HOST
layout(set = 0, binding = 7) uniform TEXTURE depth_attachment;
ivec2 attachedTexel(uvec2 position) { return ivec2(view.origin + position); }
#else
layout(set = 0, binding = 4) uniform TEXTURE depth_attachment;
ivec3 attachedTexel(uvec2 position) { return ivec3(position, view_index); }
#endif

float attachedDepth(uvec2 position, uint which_sample) {
  return texelFetch(depth_attachment, attachedTexel(position), int(which_sample)).x;
}

#endif
