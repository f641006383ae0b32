// Draws an id to an attachment, under the hardware's depth test. Unless its bin is mixed, nothing here keeps that test
// from coming first.
#version 460

#include "render/passes/hardware/ids/fragment.glsl"
#include "render/shaders/counts.glsl"
#include "render/shaders/narrow_layers.glsl"

layout(location = 0) out uint drawn_id;

void main() {
  const uint opacity = enterFragment();
  const uvec2 position = pixelOfFragment(gl_FragCoord.xy);
  if (kIsMixed) {
    if (kMayBlend && opacity == kTranslucent) insertLayer(position, makeLayer(id, gl_FragCoord.z, 1U));
    if (opacity != kSolid || pass.step == kNamingStep) discard;
  }
  countOverdraw(pixelIndex(position));
  drawn_id = id;
}
