#version 460

#include "render/passes/raster/fragment.glsl"
#include "render/passes/raster/hardware.glsl"

void main() { writeFragment(uvec2(gl_FragCoord.xy), gl_FragCoord.z, id, fragmentOpacity()); }
