// The compute rasteriser for the last levels of distant instances: a few triangles each, and all of them small.
// A workgroup draws several of these clusters side by side.
#version 460

#include "render/passes/raster/triangle.glsl"
#include "render/shaders/job.glsl"

const uint kLanes = 8U;  // that share a cluster
layout(local_size_x = kLanes * kTinyClustersPerWorkgroup) in;

shared ivec2 positions[kTinyClustersPerWorkgroup * kTinyVertices];
shared float depths[kTinyClustersPerWorkgroup * kTinyVertices];

ScreenVertex vertexAt(uint index) { return ScreenVertex(positions[index], depths[index]); }

void main() {
  const uint count = queueLength(binQueue(pass.phase, kTinyBin));
  const uint lane = gl_LocalInvocationIndex % kLanes;
  const uint own = gl_LocalInvocationIndex / kLanes;
  const uint base = own * kTinyVertices;
  for (uint first = gl_WorkGroupID.y * kTinyClustersPerWorkgroup; first < count;
       first += gl_NumWorkGroups.y * kTinyClustersPerWorkgroup) {
    const Job job = openJob(kTinyBin, min(first + own, count - 1U));
    for (uint vertex = lane; vertex < vertexCount(job.cluster.record); vertex += kLanes) {
      const ScreenVertex screen = toScreen(clipPosition(job, vertex));
      positions[base + vertex] = screen.position;
      depths[base + vertex] = screen.depth;
    }
    barrier();
    for (uint number = lane; first + own < count && number < triangleCount(job.cluster.record); number += kLanes) {
      const uvec3 corners = base + decodeTriangle(job.cluster, number);
      const Triangle triangle = bound(vertexAt(corners.x), vertexAt(corners.y), vertexAt(corners.z));
      if (!coversPixels(triangle) || !triangle.small) continue;
      const int area = smallDoubleArea(triangle);
      if (area != 0 && isDrawn(job, number, area > 0)) {
        drawSmall(area > 0 ? triangle : reversed(triangle), solidWriter(fragmentId(job, number)), false);
      }
    }
    barrier();
  }
}
