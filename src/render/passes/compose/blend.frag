// Blends the flattened layers of sample `pass.step` over the host's attachment. A draw for each sample needs no feature
// of the device's, as a shader for each would.
#version 460

#include "render/shaders/visibility.glsl"

layout(location = 0) out vec4 blended;

void main() {
  const uvec2 halves =
      PixelsToRead(view.layers).at[layerIndex(pass.step, pixelIndex(pixelOfFragment(gl_FragCoord.xy)))];
  blended = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
  gl_SampleMask[0] = 1 << pass.step;
  if (blended.a == 0.0) discard;
}
