// What the ordinary renderer's shaders are told; see Constants in reference_painter.cpp.
layout(push_constant) uniform Constants {
  vec3 base_color;
  float metallic;
  vec3 emissive;
  float roughness;
  vec3 forward;
  uint material;
  vec3 right;  // from the centre of the view to its edge, at a depth of one metre
  uint mode;   // a MyrMode
  vec3 down;
  uint orthographic;
  vec2 size;
  vec2 depth_terms;  // clip z, as a factor on view depth and an offset
};

const uint kShadedMode = 0U;
const uint kMaterialMode = 3U;

#ifdef FRAGMENT
layout(location = 0) out vec4 display_color;
layout(location = 1) out float view_depth;

vec3 rayDirection() {
  const vec2 screen = 2.0 * gl_FragCoord.xy / size - 1.0;
  return orthographic != 0U ? forward : normalize(forward + screen.x * right + screen.y * down);
}
#endif
