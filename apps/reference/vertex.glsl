// What both of the ordinary renderer's vertex shaders read and write.
#include "frame.glsl"

layout(constant_id = 1) const bool kHasMoreUvs = false;

layout(push_constant) uniform Pass {
  uint pane;
  // As ReferenceDeformation.
  uint influences;
  uint morph_count;
  uint vertex_count;
  uint first_change;
  uint dual_joints;
};

layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 rest_tangent;
// The twelve numbers of a mat4x3, in the fewest locations. It gives world axes, with the eye at the origin.
layout(location = 5) in mat3x4 placement;
layout(location = 8) in mat3x4 rest_more_uvs;

layout(location = 0) out vec3 relative;
layout(location = 1) out vec4 linear_color;
layout(location = 2) out vec4 both_uvs;
layout(location = 3) out vec3 mesh_normal;
layout(location = 4) out vec4 mesh_tangent;
layout(location = 5) flat out mat3 world_from_mesh_normal;
layout(location = 8) out mat3x4 more_uvs;
layout(location = 11) flat out float mesh_scale;

// Takes normals where `transform` takes their surface, at about the length that they had.
mat3 normalMatrix(mat4x3 transform) {
  const mat3 linear = mat3(transform) / max(max(length(transform[0]), length(transform[1])), 1.0e-30);
  return mat3(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1])) *
         (determinant(linear) < 0.0 ? -1.0 : 1.0);
}

void emitVertex(vec3 position, vec3 normal, vec4 tangent) {
  const mat4x3 relative_from_mesh = mat4x3(placement[0], placement[1], placement[2]);
  relative = relative_from_mesh * vec4(position, 1.0);
  linear_color = vec4(myrSrgbToLinear(color.rgb), color.a);
  both_uvs = uvs;
  if (kHasMoreUvs) more_uvs = rest_more_uvs;
  mesh_normal = normal;
  mesh_tangent = tangent;
  world_from_mesh_normal = normalMatrix(relative_from_mesh);
  mesh_scale = max(length(relative_from_mesh[0]), max(length(relative_from_mesh[1]), length(relative_from_mesh[2])));
  gl_Position = clip_from_relative[pane] * vec4(relative, 1.0);
}
