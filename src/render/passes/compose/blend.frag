// Blends the flattened layers of sample `pass.step` over the host's attachment, and empties them. A draw for each
// sample needs no feature of the device's, as a shader for each would.
#version 460

#include "render/shaders/output.glsl"

layout(location = 0) flat in uint own_view;
layout(location = 0) out vec4 blended;

void main() {
  selectView(own_view);
  const uint index = pixelIndex(pixelAt(gl_FragCoord.xy - vec2(view.origin)));
  Lights layers = Lights(draw.layers);
  blended = unpackLight(layers.at[layerIndex(pass.step, index)]);
  // Both triangles of a tile may run for a pixel, but only one has this sample.
  if ((gl_SampleMaskIn[0] & (1 << pass.step)) != 0) layers.at[layerIndex(pass.step, index)] = uvec2(0U);
  gl_SampleMask[0] = 1 << pass.step;
  if (blended.a == 0.0) discard;
}
