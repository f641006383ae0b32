#version 460

#include "render/passes/raster/counts.glsl"
#include "render/shaders/impostors.glsl"

layout(location = 0) flat in Billboard billboard;

void main() {
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  const Glimpse seen = glimpse(billboard, pixel);
  if (seen.covered) writeCaster(pixelIndex(pixel), deviceDepth(seen.depth), cascadeStart(billboard.ids.x));
}
