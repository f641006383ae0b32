// What every fragment shader of the hardware rasteriser asks first.
#include "render/shaders/opacity.glsl"

#define VARYING in
#include "render/passes/raster/varyings.glsl"

// A mixed bin is drawn without culling, but its clusters may hold one-sided materials too.
uint fragmentOpacity() {
  uint opacity = kSolid;
  if (kMayCutOut && material != kNoMaterial) opacity = opacityAt(material, Uvs(uvs, dFdx(uvs), dFdy(uvs)), alpha);
  return kIsMixed && !gl_FrontFacing && two_sided == 0U ? kClear : opacity;
}
