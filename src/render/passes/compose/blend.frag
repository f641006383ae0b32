// Blends the flattened layers of sample `pass.step` over the host's attachment, and empties them. A draw for each
// sample needs no feature of the device's, as a shader for each would.
#version 460

#include "render/passes/compose/flat_layers.glsl"

layout(constant_id = 0) const uint kDraw = kCoveringDraw;

layout(location = 0) flat in uint own_view;
layout(location = 0) out vec4 blended;

void main() {
  selectView(own_view);
  const uint index = pixelIndex(pixelAt(gl_FragCoord.xy - vec2(view.origin)));
  Lights layers = Lights(draw.layers);
  const uvec2 words = layers.at[layerIndex(pass.step, index)];
  const vec3 cover = unpackTintedCover(words);
  if (kDraw == kCoveringDraw) blended = unpackLight(words);
  if (kDraw == kTintingDraw) blended = vec4(cover, dot(cover, vec3(1.0 / 3.0)));
  if (kDraw == kAddingDraw) blended = vec4(unpackTintedLight(words), 0.0);
  // Both triangles of a tile may run for a pixel, but only one has this sample.
  if (kDraw != kTintingDraw && (gl_SampleMaskIn[0] & (1 << pass.step)) != 0)
    layers.at[layerIndex(pass.step, index)] = uvec2(0U);
  gl_SampleMask[0] = 1 << pass.step;
  if (blended == vec4(0.0)) discard;
}
