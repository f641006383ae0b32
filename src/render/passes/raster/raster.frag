#version 460

#include "render/passes/raster/fragment.glsl"

layout(constant_id = 0) const uint kBin = kOneSidedBin;

layout(location = 0) flat in uint id;
layout(location = 1) flat in uint two_sided;
layout(location = 2) flat in uint material;
layout(location = 3) in vec4 uvs;
layout(location = 4) in float alpha;

void main() {
  uint opacity = kSolid;
  if (kMayCutOut && material != kNoMaterial) opacity = opacityAt(material, Uvs(uvs, dFdx(uvs), dFdy(uvs)), alpha);
  // The two-sided bin is drawn without culling, but its clusters may hold one-sided materials too.
  if (kBin == kTwoSidedBin && !gl_FrontFacing && two_sided == 0U) return;
  writeFragment(pixelIndex(uvec2(gl_FragCoord.xy)), gl_FragCoord.z, id, opacity);
}
