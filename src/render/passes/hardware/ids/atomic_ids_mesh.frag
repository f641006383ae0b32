// The same as atomic_ids.frag, after a mesh shader.
#version 460

#extension GL_EXT_mesh_shader : require

#include "render/shaders/fragment.glsl"

#define OF_TRIANGLE perprimitiveEXT
#include "render/passes/hardware/ids/fragment.glsl"

void main() {
  const uint opacity = enterFragment();
  writeFragment(uvec2(gl_FragCoord.xy), gl_FragCoord.z, id, opacity);
}
