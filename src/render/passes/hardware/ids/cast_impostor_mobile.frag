#version 460

#include "render/plants/impostors.glsl"
#include "render/shaders/counts.glsl"

layout(location = 0) flat in Billboard billboard;

void main() {
  selectView(billboard.ids.w);
  const uvec2 pixel = uvec2(gl_FragCoord.xy);
  const Glimpse seen = glimpse(billboard, pixel);
  if (seen.covered) writeCaster(pixelIndex(pixel), deviceDepth(seen.depth));
}
