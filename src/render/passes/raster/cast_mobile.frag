#version 460

#include "render/passes/raster/counts.glsl"
#include "render/passes/raster/hardware.glsl"

void main() {
  if (fragmentOpacity() == kSolid) writeCaster(pixelIndex(uvec2(gl_FragCoord.xy)), gl_FragCoord.z, id);
}
