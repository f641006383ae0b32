// Gives the host's depth buffer what the visibility buffer has that is nearer.
#version 460

#include "render/shaders/visibility.glsl"

layout(location = 0) flat in uint own_view;

void main() {
  selectView(own_view);
  const uvec2 position = pixelAt(gl_FragCoord.xy - vec2(view.origin));
  const uvec2 pixel = loadPixel(position);
  if (!isDrawn(pixel)) discard;
  gl_FragDepth = clamp(toHostDepth(vec2(position) + 0.5, depthOf(pixel)), 0.0, 1.0);
}
