#version 460

// Every pass that draws meshes starts its uniforms with this.
layout(binding = 0) uniform Uniforms { mat4 clip_from_world; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;

layout(location = 0) out vec3 out_position;
layout(location = 1) out vec3 out_normal;
layout(location = 2) out vec3 out_color;

void main() {
  gl_Position = clip_from_world * vec4(position, 1.0);
  out_position = position;
  out_normal = normal;
  out_color = color;
}
