// Clusters with cutouts have a shader of their own, because it may discard, and so be tested for depth only afterward.
#version 460

// clang-format off: this one enables extensions, so it comes first
#include "render/shaders/cutouts.glsl"
#include "render/passes/forward/point.glsl"
// clang-format on

void main() {
  const Point point = interpolatedPoint();
  const uint opacity = opacityAt(point.material, point.uvs, point.color.a);
  // A pixel's layers go by its first sample, so that two triangles that share it are not both blended.
  if (opacity == kTranslucent && (gl_SampleMaskIn[0] & 1) != 0) {
    insertLayer(pixelIndex(uvec2(gl_FragCoord.xy)), packFragment(gl_FragCoord.z, ids.w));
  }
  if (opacity != kSolid) discard;
  display_color = vec4(shade(kFullestShader, point).rgb, 1.0);
}
