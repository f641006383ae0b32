#version 460

#include "render/plants/impostors.glsl"
#include "render/shaders/counts.glsl"

layout(location = 0) flat in Billboard billboard;
layout(location = 0) out uint drawn_id;

void main() {
  selectView(billboard.ids.w);
  const Glimpse seen = glimpse(billboard, uvec2(gl_FragCoord.xy));
  if (!seen.covered) discard;
  countOverdraw(pixelIndex(uvec2(gl_FragCoord.xy)));
  drawn_id = packImpostor(billboard.ids.x);
  gl_FragDepth = deviceDepth(seen.depth);
}
