// What the ordinary renderer's shaders are told of a frame; see ReferenceFrame.
#extension GL_EXT_samplerless_texture_functions : require

#include "myriad/shaders/lighting.glsl"

layout(set = 0, binding = 0, std140) uniform Frame {
  mat4 clip_from_relative[5];  // the cascades', then the view's
  vec4 cascade_depths;
  vec4 cascade_texels;
  vec4 lights[5];  // as in MyrLighting
  vec3 forward;
  uint mode;   // a MyrMode
  vec3 right;  // from the centre of the view to its edge, at a depth of one metre
  uint orthographic;
  vec3 down;
  uint supersampling;
  vec2 size;         // in samples
  vec2 depth_terms;  // clip z, as a factor on view depth and an offset
  float gain;
  float pixel_error;
  uint shadow_size;  // 0 for no shadows
};
layout(set = 0, binding = 1) uniform texture2D shadow_depths;  // the cascades, one below another
layout(set = 0, binding = 2) uniform texture2D sample_colors;
layout(set = 0, binding = 3) uniform texture2D sample_depths;

const uint kShadedMode = 0U;
const uint kMaterialMode = 3U;

MyrLighting frameLighting() {
  return MyrLighting(lights[0].xyz, lights[1].rgb, lights[2].rgb, lights[3].rgb, lights[4].rgb);
}

vec3 rayDirection(vec2 position) {
  const vec2 screen = 2.0 * position / size - 1.0;
  return orthographic != 0U ? forward : normalize(forward + screen.x * right + screen.y * down);
}
