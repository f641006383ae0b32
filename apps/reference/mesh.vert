#version 460

#include "constants.glsl"
#include "myriad/shaders/lighting.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in mat4x3 relative_from_mesh;  // world axes, with the eye at the origin

layout(location = 0) out vec3 world_normal;
layout(location = 1) out vec3 linear_color;
layout(location = 2) out float depth;

void main() {
  const vec3 relative = relative_from_mesh * vec4(position, 1.0);
  const mat3 linear = mat3(relative_from_mesh) / max(length(relative_from_mesh[0]), length(relative_from_mesh[1]));
  const mat3 cofactors = mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
  world_normal = cofactors * normal * (determinant(linear) < 0.0 ? -1.0 : 1.0);
  linear_color = myrSrgbToLinear(color.rgb);
  depth = dot(relative, forward);
  gl_Position = vec4(dot(relative, right) / dot(right, right), dot(relative, down) / dot(down, down),
                     depth * depth_terms.x + depth_terms.y, orthographic != 0U ? 1.0 : depth);
}
