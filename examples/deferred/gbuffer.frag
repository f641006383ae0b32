// Writes the engine's meshes to the G-buffer, encoded as Myriad encodes its own.
#version 460

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;

layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal;

void main() {
  out_albedo = vec4(color, 1.0);
  out_normal = vec4(0.5 * normal + 0.5, 1.0);
}
