// The forward pipeline's fragments for a material shader of the host's.
#include "render/passes/hardware/forward/point.glsl"

void main() {
  const Point point = interpolatedPoint();
  if (hasAny(kSceneFeatures, kSceneCutouts) && opacityAt(point) != kSolid) discard;
  writeColor(kFullestShader, point);
}
