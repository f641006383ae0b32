// The same as raster.frag, after a mesh shader.
#version 460

#extension GL_EXT_mesh_shader : require

#include "render/passes/raster/fragment.glsl"

#define OF_TRIANGLE perprimitiveEXT
#include "render/passes/raster/hardware.glsl"

void main() { writeFragment(uvec2(gl_FragCoord.xy), gl_FragCoord.z, id, fragmentOpacity()); }
