// What both fragment shaders of a host's material ask first.
#include "render/passes/hardware/forward/point.glsl"
#include "render/shaders/deep_layers.glsl"
#include "render/shaders/host_material.glsl"

uint opacityForHost(Point point) {
  const vec2 place = placeOfFragment(gl_FragCoord.xy);
  if (isClippedAway(place, depthOfFragment()) || isCutOutByHost(point, place)) return kClear;
  return kMayCutOut ? opacityAt(point) : kSolid;
}

// The shader that blends it has none of the host's code, so it is told where on its triangle the fragment lies.
void addShapedLayer(Point point, uint coverage) {
  addDeepLayer(pixelOfFragment(gl_FragCoord.xy), makeLayer(ids.w, depthOfFragment(), coverage),
               ShapedPoint(corner_weights, normalize(point.normal), point.side));
}
