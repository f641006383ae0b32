// The compute rasteriser. A workgroup takes a cluster: it transforms each vertex once, then each thread takes a
// triangle and draws it if it is small. The rest are set aside, and the whole workgroup draws them one by one.
//
// A large cluster is shared by kRasterSlices workgroups, which take turns at bands of rows. Only those may need
// clipping.
#version 460

#include "render/passes/raster/clip.glsl"
#include "render/passes/raster/triangle.glsl"

layout(constant_id = 0) const uint kBin = kSmallBin;
const bool kSliced = kBin == kLargeBin;

const uint kThreads = 128U;
const int kBandRows = 8;
const int kRowThreads = int(kThreads) / kBandRows;
const int kRowStride = kSliced ? kBandRows * int(kRasterSlices) : kBandRows;
layout(local_size_x = kThreads) in;

// In place of the x of a vertex that has no place on the screen until it is clipped.
const int kNeedsClipping = 0x7FFFFFFF;

shared ivec2 positions[kMaxClusterVertices];
shared float depths[kMaxClusterVertices];
shared uint set_aside[kMaxClusterTriangles];  // a byte for each corner, and the triangle's number
shared uint set_aside_count;

int firstRowOfSlice() { return kSliced ? int(gl_WorkGroupID.x) * kBandRows : 0; }

bool anyNeedsClipping(uvec3 corners) {
  return kSliced && max(positions[corners.x].x, max(positions[corners.y].x, positions[corners.z].x)) == kNeedsClipping;
}

Triangle assemble(uvec3 corners) {
  return bound(ScreenVertex(positions[corners.x], depths[corners.x]),
               ScreenVertex(positions[corners.y], depths[corners.y]),
               ScreenVertex(positions[corners.z], depths[corners.z]));
}

// Turns a triangle clockwise, or returns false if it faces away or has no area.
bool orient(Job job, uint number, bool clockwise, bool degenerate, inout Triangle triangle) {
  if (degenerate || !isDrawn(job, number, clockwise)) return false;
  if (!clockwise) triangle = reversed(triangle);
  return true;
}

void transformVertices(Job job) {
  for (uint vertex = gl_LocalInvocationIndex; vertex < vertexCount(job.cluster.record); vertex += kThreads) {
    const vec4 clip = clipPosition(job, vertex);
    const ScreenVertex screen =
        kSliced && needsClipping(clip) ? ScreenVertex(ivec2(kNeedsClipping), 0.0) : toScreen(clip);
    positions[vertex] = screen.position;
    depths[vertex] = screen.depth;
  }
}

void setAside(uvec3 corners, uint number) {
  set_aside[atomicAdd(set_aside_count, 1U)] = corners.x | corners.y << 8U | corners.z << 16U | number << 24U;
}

void drawOrSetAside(Job job, uint number) {
  const uvec3 corners = decodeTriangle(job.cluster, number);
  if (anyNeedsClipping(corners)) {
    if (!isOutOfView(clipPosition(job, corners.x), clipPosition(job, corners.y), clipPosition(job, corners.z))) {
      setAside(corners, number);
    }
    return;
  }

  Triangle triangle = assemble(corners);
  if (kSliced) {
    // Keep only the first band of this slice that ends inside or below the triangle.
    const int band_end = triangle.first.y + ((firstRowOfSlice() + kBandRows - 1 - triangle.first.y) & (kRowStride - 1));
    triangle.first.y = max(triangle.first.y, band_end - kBandRows + 1);
    triangle.last.y = min(triangle.last.y, band_end);
  }
  if (!coversPixels(triangle)) return;

  if (triangle.small) {
    const int area = smallDoubleArea(triangle);
    if (orient(job, number, area > 0, area == 0, triangle)) drawSmall(triangle, takePen(job, number));
  } else {
    const int64_t area = doubleArea(triangle);
    if (orient(job, number, area > 0, area == 0, triangle)) setAside(corners, number);
  }
}

void drawTogether(Job job, uint number, Triangle triangle) {
  const int64_t area = doubleArea(triangle);
  if (!coversPixels(triangle) || !orient(job, number, area > 0, area == 0, triangle)) return;
  const int thread = int(gl_LocalInvocationIndex);
  drawLarge(triangle, takePen(job, number), ivec2(thread % kRowThreads, firstRowOfSlice() + thread / kRowThreads),
            ivec2(kRowThreads, kRowStride));
}

void drawSetAside(Job job, uint entry) {
  const uvec4 bytes = (uvec4(entry) >> uvec4(0U, 8U, 16U, 24U)) & 0xFFU;
  const bool clipped = anyNeedsClipping(bytes.xyz);
  Polygon polygon;
  polygon.count = 3U;
  if (clipped)
    polygon = clipTriangle(clipPosition(job, bytes.x), clipPosition(job, bytes.y), clipPosition(job, bytes.z));
  for (uint i = 2U; i < polygon.count; ++i) {
    drawTogether(
        job, bytes.w,
        clipped ? bound(toScreen(polygon.corners[0]), toScreen(polygon.corners[i - 1U]), toScreen(polygon.corners[i]))
                : assemble(bytes.xyz));
  }
}

void main() {
  const uint count = queueLength(binQueue(pass.phase, kBin));
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    const Job job = openJob(kBin, keptBelow(i, count));

    if (gl_LocalInvocationIndex == 0U) set_aside_count = 0U;
    transformVertices(job);
    barrier();
    for (uint number = gl_LocalInvocationIndex; number < triangleCount(job.cluster.record); number += kThreads) {
      drawOrSetAside(job, number);
    }
    barrier();
    for (uint entry = 0U; entry < set_aside_count; ++entry) drawSetAside(job, set_aside[entry]);
    barrier();
  }
}
