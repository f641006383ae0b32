#version 460
// Morph targets, and then linear blend skinning, as glTF defines them; or dual quaternions, as animation.h does.

#include "vertex.glsl"

const uint kNone = 0xFFFFFFFFU;

// As ReferenceMorph.
struct Change {
  vec4 position;
  vec4 normal;
};

layout(set = 0, binding = 4, std430) readonly buffer Joints { mat3x4 joint_rows[]; };
layout(set = 0, binding = 5, std430) readonly buffer MorphWeights { float morph_weights[]; };
layout(set = 0, binding = 6, std430) readonly buffer Changes { Change changes[]; };

layout(location = 11) in uvec2 pose;  // the instance's first joint, and its first morph weight
layout(location = 12) in uvec4 joints[2];
layout(location = 14) in vec4 weights[2];

mat3x4 weighted(uvec4 four_joints, vec4 four_weights, uint count) {
  mat3x4 sum = joint_rows[pose.x + four_joints.x] * four_weights.x;
  for (uint i = 1U; i < 4U; ++i) {
    if (i < count) sum += joint_rows[pose.x + four_joints[i]] * four_weights[i];
  }
  return sum;
}

mat4x3 skinMatrix() {
  mat3x4 sum = weighted(joints[0], weights[0], influences);
  if (influences > 4U) sum += weighted(joints[1], weights[1], influences - 4U);
  // Rounding to 16 bits leaves the weights' sum a little off 1.
  return transpose(sum) / dot(weights[0] + weights[1], vec4(1.0));
}

vec3 turn(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// A dual joint's rows are its stretch. Its real and dual parts lie as far before the instance's first joint.
mat4x3 dualSkinMatrix() {
  mat3x4 linear = mat3x4(0.0);
  mat3x4 stretch = mat3x4(0.0);
  mat3x4 parts = mat3x4(0.0);
  vec4 heaviest = vec4(0.0);
  float dual_weight = 0.0;
  for (uint i = 0U; i < 8U; ++i) {
    const uint joint = joints[i / 4U][i % 4U];
    const float weight = weights[i / 4U][i % 4U];
    if (weight > 0.0 && joint >= dual_joints) {
      linear += joint_rows[pose.x + joint] * weight;
    } else if (weight > 0.0) {
      const mat3x4 own = joint_rows[pose.x - 1U - joint];
      if (dual_weight == 0.0) heaviest = own[0];
      parts += own * (dot(own[0], heaviest) < 0.0 ? -weight : weight);
      stretch += joint_rows[pose.x + joint] * weight;
      dual_weight += weight;
    }
  }
  mat4x3 sum = transpose(linear);
  if (dual_weight > 0.0) {
    parts /= length(parts[0]);
    for (uint i = 0U; i < 4U; ++i) sum[i] += turn(parts[0], transpose(stretch)[i]);
    sum[3] +=
        2.0 * dual_weight * (parts[0].w * parts[1].xyz - parts[1].w * parts[0].xyz + cross(parts[0].xyz, parts[1].xyz));
  }
  return sum / dot(weights[0] + weights[1], vec4(1.0));
}

void main() {
  vec3 position = rest_position;
  vec3 normal = rest_normal;
  vec4 tangent = rest_tangent;
  for (uint target = 0U; target < morph_count && pose.y != kNone; ++target) {
    const float weight = morph_weights[pose.y + target];
    if (weight == 0.0) continue;
    const Change change = changes[first_change + target * vertex_count + uint(gl_VertexIndex)];
    position += weight * change.position.xyz;
    normal += weight * change.normal.xyz;
  }
  if (influences > 0U && pose.x != kNone) {
    const mat4x3 skin = dual_joints > 0U ? dualSkinMatrix() : skinMatrix();
    position = skin * vec4(position, 1.0);
    normal = normalize(normalMatrix(skin) * normal);
    if (tangent.w != 0.0) tangent.xyz = normalize(mat3(skin) * tangent.xyz);
  }
  emitVertex(position, normal, tangent);
}
