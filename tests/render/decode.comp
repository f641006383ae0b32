// Decodes the clusters of a page at slot 0, a workgroup each, for the CPU to compare.
#version 460

#include "render/shaders/vertices.glsl"

layout(local_size_x = kMaxClusterTriangles) in;

// As in decode_test.cpp.
struct Decoded {
  vec4 position;
  vec4 normal;
  vec4 color;
  vec4 uv;
  uvec4 triangle;  // three corners and a material
};
layout(buffer_reference, std430) writeonly buffer Results { Decoded at[]; };

void main() {
  Results results = Results(scene.records);
  const OpenCluster cluster = openCluster(gl_WorkGroupID.x);
  const uint first = gl_WorkGroupID.x * kMaxClusterVertices;
  const Attributes streams = openAttributes(cluster, true);
  for (uint i = gl_LocalInvocationIndex; i < vertexCount(cluster.record); i += kMaxClusterTriangles) {
    results.at[first + i].position = vec4(decodePosition(cluster, i), 0.0);
    results.at[first + i].normal = vec4(decodeVertex(streams, i).normal, 0.0);
    results.at[first + i].color = decodeBytes(streams.colors, 4U, i);
    results.at[first + i].uv = vec4(decodeUv(streams.uvs, i), 0.0, 0.0);
  }
  const uint i = gl_LocalInvocationIndex;
  if (i < triangleCount(cluster.record)) {
    results.at[first + i].triangle = uvec4(decodeTriangle(cluster, i), rangeMaterial(findRange(cluster, i)));
  }
}
