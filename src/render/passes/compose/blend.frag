// Blends the flattened layers of sample `pass.step` over the host's attachment. A draw for each sample needs no feature
// of the device's, as a shader for each would.
#version 460

#include "render/shaders/output.glsl"

layout(location = 0) flat in uint own_view;
layout(location = 0) out vec4 blended;

void main() {
  selectView(own_view);
  const uint index = pixelIndex(pixelAt(gl_FragCoord.xy - vec2(view.origin)));
  blended = unpackLight(PixelsToRead(draw.layers).at[layerIndex(pass.step, index)]);
  gl_SampleMask[0] = 1 << pass.step;
  if (blended.a == 0.0) discard;
}
