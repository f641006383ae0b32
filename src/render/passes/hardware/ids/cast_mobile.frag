#version 460

#include "render/passes/hardware/ids/fragment.glsl"
#include "render/shaders/counts.glsl"

void main() {
  if (enterFragment() == kSolid) writeCaster(pixelIndex(uvec2(gl_FragCoord.xy)), gl_FragCoord.z);
}
