// Draws an id to the visibility buffer, with the atomic that the compute rasteriser uses.
#version 460

#include "render/passes/hardware/ids/fragment.glsl"
#include "render/shaders/fragment.glsl"

void main() {
  const uint opacity = enterFragment();
  writeFragment(uvec2(gl_FragCoord.xy), gl_FragCoord.z, id, opacity);
}
