// Draws a cluster's small triangles that are masked or blended. Each of their pixels samples a texture or waits for
// atomics, and a few triangles have most of the pixels. So the workgroup queues all their fragments, and then takes a
// fragment a thread.
#ifndef MYRIAD_SMALL_CUTOUTS_GLSL
#define MYRIAD_SMALL_CUTOUTS_GLSL

#include "render/passes/raster/open_clusters.glsl"

const bool kQueuesCutouts = kMayCutOut && kBin == kCutoutBin;
const uint kQueuedFragments = kBin == kCutoutBin ? 4U * kThreads : 1U;

shared uint fragment_counts[kJobs];
shared float cutout_values[3][kBin == kCutoutBin ? kMaxClusterVertices : 1U];  // as decodeCutout gives them
shared uint cutout_corners[kBin == kCutoutBin ? kMaxClusterTriangles : 1U];    // packed, and clockwise
// A byte for its triangle's number, and the lowest byte of its column and of its row.
shared uint queued_fragments[kQueuedFragments];

void decodeCutoutValues(uint job, uint vertex) {
  const vec3 values = decodeCutout(job_attributes[job], job_uv_sets[job], vertex);
  for (uint i = 0U; i < 3U; ++i) cutout_values[i][vertex] = values[i];
}

vec3 cutoutValuesOf(uint vertex) {
  return vec3(cutout_values[0][vertex], cutout_values[1][vertex], cutout_values[2][vertex]);
}

// False for a triangle whose material needs other UVs than its vertices have here.
bool mayQueue(uint job, uint number) {
  return kQueuesCutouts && (rangeCount(jobs[job].cluster.record) == 1U ||
                            alphaUvSet(materialSlot(jobs[job], number)) == job_uv_sets[job]);
}

// Numbers the fragments of this thread's triangle, which is clockwise. Returns the first number, and their count.
uvec2 numberFragments(uint job, uvec3 corners, Triangle t) {
  Scan scan = beginScan(t);
  float count = 0.0;
  for (int y = t.first.y; y <= t.last.y; ++y, scan.row += scan.per_row)
    count += max(floor(spanOf(scan).y) - spanOf(scan).x + 1.0, 0.0);
  cutout_corners[gl_LocalInvocationIndex] = packCorners(corners);
  return uvec2(count > 0.0 ? atomicAdd(fragment_counts[job], uint(count)) : 0U, count);
}

// `place` is that of its first fragment. It wraps, and only those that come within the queue are written.
void queueFragments(uint place) {
  const Triangle t = assemble(unpackCorners(cutout_corners[gl_LocalInvocationIndex]));
  Scan scan = beginScan(t);
  for (int y = t.first.y; y <= t.last.y; ++y, scan.row += scan.per_row) {
    const vec2 span = spanOf(scan);
    int column = t.first.x + int(span.x);
    for (float x = span.x; x <= span.y; ++x, ++column, ++place) {
      if (place < kQueuedFragments)
        queued_fragments[place] = gl_LocalInvocationIndex | uint(column & 0xFF) << 8U | uint(y) << 16U;
    }
  }
}

void drawFragment(uint job, uint fragment) {
  const uint number = bitField(fragment, 0U, 8U);
  const uvec3 corners = unpackCorners(cutout_corners[number]);
  const Triangle t = assemble(corners);
  const ivec2 near = t.a.position >> kSubpixelBits;
  const ivec2 pixel = near + bitfieldExtract(ivec2(fragment >> 8U, fragment >> 16U) - near, 0, 8);
  const mat3 values = mat3(cutoutValuesOf(corners.x), cutoutValuesOf(corners.y), cutoutValuesOf(corners.z));
  drawPixel(cutoutWriter(fragmentId(jobs[job], number), materialSlot(jobs[job], number), values, pixel,
                         homogeneousPlaces(corners, pixel)),
            uvec2(pixel), smallDepthAt(t, pixel));
}

// The whole workgroup calls it once its fragments are numbered, each thread with the numbers of its `own`.
void drawSmallCutouts(uint job, uvec2 own) {
  const uint count = fragment_counts[job];
  for (uint first = 0U; first < count; first += kQueuedFragments) {
    if (own.y > 0U && own.x + own.y > first && own.x < first + kQueuedFragments) queueFragments(own.x - first);
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < min(count - first, kQueuedFragments); i += kThreads)
      drawFragment(job, queued_fragments[i]);
    barrier();
  }
}

#endif
