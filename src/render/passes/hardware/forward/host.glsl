// The forward pipeline's fragments for a material shader of the host's.
#include "render/passes/hardware/forward/shade_point.glsl"
#include "render/passes/hardware/shaped/fragment.glsl"

void main() {
  const Point point = interpolatedPoint();
  const uint opacity = opacityForHost(point);
  // What any other shader of the host's blends is drawn with the built-in cutouts.
  if (kIsShaping && kMayBlend && opacity == kTranslucent) addShapedLayer(point, uint(gl_SampleMaskIn[0]));
  if ((kIsShaping || kMayCutOut || kClipped) && opacity != kSolid) discard;
  writeColor(kFullestShader, point);
}
