// The compute rasteriser. A workgroup takes a cluster: it transforms each vertex once, then each thread takes a
// triangle and draws it if it is small. The rest are set aside: teams of threads share out those of
// middling area, and the whole workgroup draws the largest one by one.
//
// A large cluster is shared by kRasterSlices workgroups, which take turns at bands of rows. Only those may need
// clipping.
#version 460

#extension GL_KHR_shader_subgroup_vote : require

#include "render/passes/raster/clip.glsl"
#include "render/passes/raster/triangle.glsl"

layout(constant_id = 0) const uint kBin = kSmallBin;
const bool kSliced = kBin == kLargeBin;

const uint kThreads = 128U;
const int kBandRows = 8;
const int kRowStride = kSliced ? kBandRows * int(kRasterSlices) : kBandRows;
const uint kTeam = 16U;
layout(local_size_x = kThreads) in;

// Pixels.
const float kMostAreaAlone = 48.0;
const float kMostAreaForTeam = 4096.0;
const int kWideRow = 4;

// In place of the x of a vertex that has no place on the screen until it is clipped.
const int kNeedsClipping = 0x7FFFFFFF;

shared ivec2 positions[kMaxClusterVertices];
shared float depths[kMaxClusterVertices];
shared vec3 posed[kMaxClusterVertices];  // on the grid; only clipping and cutouts need it
// A byte for each corner, and the triangle's number. Those for teams fill it from the start, and the rest from the end.
shared uint set_aside[kMaxClusterTriangles];
shared uint for_teams;
shared uint for_all;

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
    const vec3 position = gridPosition(job, vertex);
    if (kSliced) posed[vertex] = position;
    if (kMayCutOut) posed[vertex] = position;
    const vec4 clip = toClip(relativePosition(job, vertex, position));
    const ScreenVertex screen =
        kSliced && needsClipping(clip) ? ScreenVertex(ivec2(kNeedsClipping), 0.0) : toScreen(clip);
    positions[vertex] = screen.position;
    depths[vertex] = screen.depth;
  }
}

mat3x4 clipCorners(Job job, uvec3 corners) {
  mat3x4 clips;
  for (uint i = 0U; i < 3U; ++i) clips[i] = toClip(relativePosition(job, corners[i], posed[corners[i]]));
  return clips;
}

Pen takePen(Job job, uint number, uvec3 corners) {
  return takePen(job, number, corners,
                 kMayCutOut ? mat3(posed[corners.x], posed[corners.y], posed[corners.z]) : mat3(0.0));
}

void setAside(uvec3 corners, uint number, bool for_team) {
  const uint place = for_team ? atomicAdd(for_teams, 1U) : kMaxClusterTriangles - 1U - atomicAdd(for_all, 1U);
  set_aside[place] = corners.x | corners.y << 8U | corners.z << 16U | number << 24U;
}

void drawOrSetAside(Job job, uint number) {
  const uvec3 corners = decodeTriangle(job.cluster, number);
  if (anyNeedsClipping(corners)) {
    const mat3x4 clips = clipCorners(job, corners);
    if (!isOutOfView(clips[0], clips[1], clips[2])) setAside(corners, number, false);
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

  // Twice its area, in pixels.
  const float area = (triangle.small ? float(smallDoubleArea(triangle)) : float(doubleArea(triangle))) /
                     float(kSubpixels * kSubpixels);
  if (!orient(job, number, area > 0.0, area == 0.0, triangle)) return;
  if (triangle.small && abs(area) <= 2.0 * kMostAreaAlone) {
    drawSmall(triangle, takePen(job, number, corners), subgroupAny(triangle.last.x - triangle.first.x >= kWideRow));
  } else {
    setAside(corners, number, abs(area) <= 2.0 * kMostAreaForTeam);
  }
}

// `team` is how many threads share it: kBandRows, or a multiple.
void drawTogether(Job job, uvec4 entry, Triangle triangle, int team) {
  const int64_t area = doubleArea(triangle);
  if (!coversPixels(triangle) || !orient(job, entry.w, area > 0, area == 0, triangle)) return;
  const int member = int(gl_LocalInvocationIndex) & (team - 1);
  const int in_row = team / kBandRows;
  drawLarge(triangle, takePen(job, entry.w, entry.xyz),
            ivec2(member & (in_row - 1), firstRowOfSlice() + (member >> findLSB(in_row))), ivec2(in_row, kRowStride));
}

void drawSetAside(Job job, uint entry, int team) {
  const uvec4 bytes = (uvec4(entry) >> uvec4(0U, 8U, 16U, 24U)) & 0xFFU;
  const bool clipped = anyNeedsClipping(bytes.xyz);
  Polygon polygon;
  polygon.count = 3U;
  if (clipped) {
    const mat3x4 clips = clipCorners(job, bytes.xyz);
    polygon = clipTriangle(clips[0], clips[1], clips[2]);
  }
  for (uint i = 2U; i < polygon.count; ++i) {
    drawTogether(
        job, bytes,
        clipped ? bound(toScreen(polygon.corners[0]), toScreen(polygon.corners[i - 1U]), toScreen(polygon.corners[i]))
                : assemble(bytes.xyz),
        team);
  }
}

void main() {
  const uint count = queueLength(binQueue(pass.phase, kBin));
  for (uint i = gl_WorkGroupID.y; i < count; i += gl_NumWorkGroups.y) {
    const Job job = openJob(kBin, keptBelow(i, count));

    if (gl_LocalInvocationIndex == 0U) for_teams = for_all = 0U;
    transformVertices(job);
    barrier();
    for (uint number = gl_LocalInvocationIndex; number < triangleCount(job.cluster.record); number += kThreads) {
      drawOrSetAside(job, number);
    }
    barrier();
    const uint rounds = (for_teams * kTeam + kThreads - 1U) / kThreads;
    for (uint round = 0U; round < rounds + for_all; ++round) {
      const bool in_teams = round < rounds;
      const uint place = in_teams ? (round * kThreads + gl_LocalInvocationIndex) / kTeam
                                  : kMaxClusterTriangles - 1U - (round - rounds);
      if (!in_teams || place < for_teams) drawSetAside(job, set_aside[place], int(in_teams ? kTeam : kThreads));
    }
    barrier();
  }
}
