// The forward pipeline's fragments for a material shader of the host's.
#include "render/passes/forward/point.glsl"

void main() {
  const Point point = interpolatedPoint();
  if ((kFeatures & kCutoutsFeature) != 0U && opacityAt(point) != kSolid) discard;
  writeColor(kFullestShader, point);
}
