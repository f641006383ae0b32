// The compute rasteriser for clusters that are small on screen, so that one thread can draw any of their triangles.
// A workgroup draws several of them side by side, and more if they have few vertices.
#version 460

#include "render/passes/raster/triangle.glsl"
#include "render/shaders/job.glsl"

const uint kThreads = 128U;
layout(local_size_x = kThreads) in;

const uint kRoom = kTinyClustersPerWorkgroup * kTinyVertices;
const uint kLargestBatch = 16U;

shared ivec2 positions[kRoom];
shared float depths[kRoom];
shared uint most_vertices;

ScreenVertex vertexAt(uint index) { return ScreenVertex(positions[index], depths[index]); }

// Draws `side_by_side` of the bin's clusters, a power of two, as far as they come before `end`.
void drawClusters(uint first, uint end, uint side_by_side) {
  const uint lanes = kThreads >> findLSB(side_by_side);
  const uint lane = gl_LocalInvocationIndex & (lanes - 1U);
  const uint own = gl_LocalInvocationIndex >> findLSB(lanes);
  const uint base = own * (kRoom >> findLSB(side_by_side));
  const Job job = openJob(kTinyBin, min(first + own, end - 1U));
  for (uint vertex = lane; vertex < vertexCount(job.cluster.record); vertex += lanes) {
    const ScreenVertex screen = toScreen(clipPosition(job, vertex));
    positions[base + vertex] = screen.position;
    depths[base + vertex] = screen.depth;
  }
  barrier();
  for (uint number = lane; first + own < end && number < triangleCount(job.cluster.record); number += lanes) {
    const uvec3 corners = base + decodeTriangle(job.cluster, number);
    const Triangle triangle = bound(vertexAt(corners.x), vertexAt(corners.y), vertexAt(corners.z));
    if (!coversPixels(triangle) || !triangle.small) continue;
    const int area = smallDoubleArea(triangle);
    if (area != 0 && isDrawn(job, number, area > 0))
      drawSmall(area > 0 ? triangle : reversed(triangle), fragmentId(job, number));
  }
  barrier();
}

// How many of a batch can go side by side. The whole workgroup calls it.
uint findSideBySide(uint first, uint end, uint batch) {
  if (gl_LocalInvocationIndex == 0U) most_vertices = kRoom / batch;
  barrier();
  const uvec2 item = loadVisible(visibleIndex(kTinyBin, min(first + gl_LocalInvocationIndex, end - 1U)));
  if (gl_LocalInvocationIndex < batch) atomicMax(most_vertices, vertexCount(loadCluster(item.y)));
  barrier();
  return kRoom >> (findMSB(most_vertices - 1U) + 1);
}

void main() {
  const uint count = queueLength(binQueue(pass.phase, kTinyBin));
  // While there are few, each workgroup takes as few as it can, so that they fill the GPU.
  const uint batch = clamp(1U << findMSB(count / gl_NumWorkGroups.y | 1U), kTinyClustersPerWorkgroup, kLargestBatch);
  for (uint first = gl_WorkGroupID.y * batch; first < count; first += gl_NumWorkGroups.y * batch) {
    const uint end = min(first + batch, count);
    const uint side_by_side = batch > kTinyClustersPerWorkgroup ? findSideBySide(first, end, batch) : batch;
    for (uint next = first; next < end; next += side_by_side) drawClusters(keptBelow(next, end), end, side_by_side);
  }
}
