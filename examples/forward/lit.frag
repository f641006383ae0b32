// Lights the engine's meshes with Myriad's own function, so that the two match.
#version 460
#include <myriad/shaders/lighting.glsl>

layout(binding = 0) uniform Uniforms {
  mat4 clip_from_world;
  vec3 eye;
  MyrLighting lighting;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;

layout(location = 0) out vec4 out_color;

void main() {
  MyrSurface surface;
  surface.base_color = color;
  surface.metallic = 0.0;
  surface.emissive = vec3(0.0);
  surface.roughness = 1.0;
  surface.normal = normal;
  surface.occlusion = 1.0;
  out_color = vec4(myrLight(lighting, surface, normalize(eye - position), 1.0), 1.0);
}
