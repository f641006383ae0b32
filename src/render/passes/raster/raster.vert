// The hardware rasteriser's vertices: an instance for each cluster of a bin, and three vertices for each triangle.
#version 460

#include "render/passes/raster/hardware_vertex.glsl"

#define VARYING out
#include "render/passes/raster/varyings.glsl"

void main() {
  const Job job = openJob(kBin, uint(gl_InstanceIndex));
  const OpenCluster cluster = job.cluster;
  const uint number = uint(gl_VertexIndex) / 3U;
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
