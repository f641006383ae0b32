// Keeps the resolved picture for the next frame, encodes it for the display, and draws the strokes over it.
// A workgroup first finds the strokes that come near its pixels.
#version 460
#extension GL_EXT_samplerless_texture_functions : require
#include <myriad/shaders/lighting.glsl>

layout(local_size_x = 16, local_size_y = 16) in;

const uint kMostStrokes = 2048;

struct Stroke {
  vec2 from;
  vec2 to;
  float radius;
  uint color;
};

layout(binding = 0) readonly restrict buffer Overlay {
  uvec2 size;
  uint stroke_count;
  Stroke strokes[];
};
layout(binding = 1) uniform texture2D resolved;
layout(binding = 2, rgba16f) writeonly uniform image2D history;
layout(binding = 3, rgba8) writeonly uniform image2D picture;

shared uint nearby[kMostStrokes / 32];

float distanceTo(Stroke stroke, vec2 point) {
  const vec2 line = stroke.to - stroke.from;
  const float along = clamp(dot(point - stroke.from, line) / max(dot(line, line), 1.0e-6), 0.0, 1.0);
  return distance(point, stroke.from + along * line) - stroke.radius;
}

void main() {
  if (gl_LocalInvocationIndex < nearby.length()) nearby[gl_LocalInvocationIndex] = 0;
  barrier();
  const vec2 middle = (vec2(gl_WorkGroupID.xy) + 0.5) * vec2(gl_WorkGroupSize.xy);
  for (uint i = gl_LocalInvocationIndex; i < stroke_count; i += gl_WorkGroupSize.x * gl_WorkGroupSize.y) {
    if (distanceTo(strokes[i], middle) < float(gl_WorkGroupSize.x)) atomicOr(nearby[i / 32], 1u << (i % 32));
  }
  barrier();
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, size))) return;

  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  const vec4 linear = texelFetch(resolved, pixel, 0);
  imageStore(history, pixel, linear);
  vec3 color = myrLinearToSrgb(linear.rgb);
  for (uint word = 0; 32 * word < stroke_count; ++word) {
    for (uint bits = nearby[word]; bits != 0; bits &= bits - 1) {
      const Stroke stroke = strokes[32 * word + findLSB(bits)];
      const vec4 ink = unpackUnorm4x8(stroke.color).wzyx;
      color = mix(color, ink.rgb, ink.a * clamp(0.5 - distanceTo(stroke, vec2(pixel) + 0.5), 0.0, 1.0));
    }
  }
  imageStore(picture, pixel, vec4(color, 1.0));
}
