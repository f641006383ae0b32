// What every fragment shader that draws ids asks first.
#include "render/shaders/opacity.glsl"

#define VARYING in
#include "render/passes/hardware/ids/varyings.glsl"

// Selects the fragment's view.
uint enterFragment() {
  selectView(marks >> 1U);
  uint opacity = kSolid;
  if (kMayCutOut && material != kNoMaterial) opacity = opacityAt(material, Uvs(uvs, dFdx(uvs), dFdy(uvs)), alpha);
  if (isClippedAway(gl_FragCoord.xy, gl_FragCoord.z)) opacity = kClear;
  return kIsMixed && !gl_FrontFacing && (marks & 1U) == 0U ? kClear : opacity;
}
