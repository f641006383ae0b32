#version 460

#include "render/passes/raster/screen.glsl"

layout(constant_id = 0) const uint kBin = kOneSidedBin;

layout(location = 0) flat in uint triangle_id;
layout(location = 1) flat in uint two_sided;

void main() {
  // The two-sided bin is drawn without culling, but its clusters may hold one-sided materials too.
  if (kBin == kTwoSidedBin && !gl_FrontFacing && two_sided == 0U) return;
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  writePixel(pixel.y * view.pitch + pixel.x, gl_FragCoord.z, triangle_id);
}
