// The forward pipeline's fragments for a material shader of the host's.
#include "render/passes/forward/point.glsl"
#include "render/shaders/opacity.glsl"

void main() {
  const Point point = interpolatedPoint();
  if ((kFeatures & kCutoutsFeature) != 0U && opacityAt(point.material, point.uvs, point.color.a) != kSolid) discard;
  writeColor(kFullestShader, point);
}
