// The hardware rasteriser's vertices: three for each triangle, of a list, or of an instance for each cluster of a bin.
#version 460

#include "render/passes/raster/hardware_vertex.glsl"
#include "render/shaders/triangle_lists.glsl"

#define VARYING out
#include "render/passes/raster/varyings.glsl"

void main() {
  const uvec2 triangle = pass.list != kNoList
                             ? findListed(uint(gl_VertexIndex))
                             : uvec2(visibleIndex(kBin, uint(gl_InstanceIndex)), uint(gl_VertexIndex) / 3U);
  const Job job = openJob(triangle.x);
  const OpenCluster cluster = job.cluster;
  const uint number = triangle.y;
  id = fragmentId(job, number);
  two_sided = 0U;
  material = 0U;
  if (number >= triangleCount(cluster.record)) {
    gl_Position = kNowhere;
    return;
  }

  const uint corner = uint(gl_VertexIndex) % 3U;
  const uint index = decodeTriangle(cluster, number)[job.placed.is_mirrored ? 2U - corner : corner];
  gl_Position = hardwarePosition(job, index);
  if (kIsMixed && isTwoSided(cluster, number)) two_sided = 1U;
  if (cutsOut(job)) {
    material = materialSlot(job, number);
    uvs = cutoutVertex(job, index, alpha);
  }
}
