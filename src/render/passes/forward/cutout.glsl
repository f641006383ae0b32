// Clusters with cutouts have a shader of their own, because it may discard, and so be tested for depth only afterward.
// Whoever includes this has defined insertLayer.
#include "render/passes/forward/point.glsl"

void main() {
  const Point point = interpolatedPoint();
  const uint opacity = opacityAt(point);
  // A pixel's layers go by its first sample, so that two triangles that share it are not both blended.
  if (opacity == kTranslucent && (gl_SampleMaskIn[0] & 1) != 0) {
    insertLayer(pixelIndex(pixelOfFragment(gl_FragCoord.xy)), fromHostDepth(gl_FragCoord.z), ids.w);
  }
  if (opacity != kSolid || pass.step == kNamingStep || shaderOf(point.walker) >= kFirstHostShader) discard;
  writeColor(kFullestShader, point);
}
