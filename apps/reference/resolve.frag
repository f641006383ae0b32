// Puts the sky behind each sample, and averages them into the target.
#version 460

#include "frame.glsl"

layout(location = 0) out vec4 display_color;
layout(location = 1) out float view_depth;

void main() {
  const ivec2 first = ivec2(gl_FragCoord.xy) * int(supersampling);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < int(supersampling * supersampling); ++i) {
    const ivec2 position = first + ivec2(i % 2, i / 2);
    const vec4 drawn = texelFetch(sample_colors, position, 0);
    const vec3 sky = myrToneMap(gain * myrSky(frameLighting(), rayDirection(vec2(position) + 0.5)));
    sum += drawn.rgb + (mode == kShadedMode ? sky * (1.0 - drawn.a) : vec3(0.0));
  }
  display_color = vec4(myrLinearToSrgb(sum / float(supersampling * supersampling)), 1.0);

  const float z = texelFetch(sample_depths, first, 0).x;
  view_depth = z == 0.0 ? 0.0 : (orthographic != 0U ? (z - depth_terms.y) / depth_terms.x : depth_terms.y / z);
}
