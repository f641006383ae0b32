// The compute rasteriser, for one bin. A workgroup takes a cluster: it transforms each vertex once, then each thread
// takes a triangle. It draws one that is small and solid, queues the fragments of one that is small and cut out, and
// sets any other aside. Whoever includes this defines kBin.

#include "render/passes/raster/set_aside.glsl"
#include "render/passes/raster/small_cutouts.glsl"

layout(local_size_x = kThreads) in;

// In pixels. The slowest thread holds up its workgroup, and in a small scene the slowest workgroup holds up the pass.
const int kMostSmallRows = 24;
const int kMostSmallArea = 48;
// Leaves are so many that they hide each other's waits for memory.
const int kMostSmallCutoutArea = hasAny(kSceneFeatures, kScenePlants) ? kMostSmallArea : 12;

// `double_area` is in square subpixels.
bool isQuickToDraw(Triangle triangle, int double_area, bool cut_out) {
  return triangle.small && triangle.last.y - triangle.first.y < kMostSmallRows &&
         double_area <= (cut_out ? kMostSmallCutoutArea : kMostSmallArea) * 2 * kSubpixels * kSubpixels;
}

// Returns the numbers of the fragments that it has for the queue.
uvec2 takeTriangle(uint job, uint number, uvec3 corners) {
  uvec2 fragments = uvec2(0U);
  Triangle triangle = assemble(corners);
  if (anyNeedsClipping(corners)) {
    if (!isOutOfView(clips[corners.x], clips[corners.y], clips[corners.z])) setAside(job, number, corners);
  } else if (coversPixels(triangle)) {
    const int area = smallDoubleArea(triangle);
    if (!triangle.small || (area != 0 && isDrawn(jobs[job], number, area > 0))) {
      const bool cut_out = isCutOut(job, number);
      if (area < 0) triangle = reversed(triangle);
      if (!isQuickToDraw(triangle, abs(area), cut_out) || (cut_out && !mayQueue(job, number))) {
        setAside(job, number, corners);
      } else if (cut_out) {
        fragments = numberFragments(job, area < 0 ? corners.xzy : corners, triangle);
      } else {
        drawSmall(triangle, fragmentId(jobs[job], number));
      }
    }
  }
  return fragments;
}

void drawCluster(uint job) {
  selectView(job_views[job]);
  const uint thread = gl_LocalInvocationIndex;
  // Its triangle is read first, so that this wait overlaps that for its vertices.
  const uint count = triangleCount(jobs[job].cluster.record);
  const uvec3 corners = decodeTriangle(jobs[job].cluster, min(thread, count - 1U));
  for (uint vertex = thread; vertex < vertexCount(jobs[job].cluster.record); vertex += kThreads) {
    transformVertex(jobs[job], vertex);
    if (kQueuesCutouts) decodeCutoutValues(job, vertex);
  }
  barrier();
  uvec2 fragments = uvec2(0U);
  if (thread < count) fragments = takeTriangle(job, thread, corners);
  barrier();
  if (kQueuesCutouts) drawSmallCutouts(job, fragments);
  finishSetAside(job);
}

void main() {
  const uint count = queueLength(binQueue(pass.phase, kBin));
  const uint stride = gl_NumWorkGroups.y;
  for (uint first = gl_WorkGroupID.y; first < count; first += kJobs * stride) {
    // Past the end this must be 0, for the reason that loops.glsl gives.
    const uint opened = min((count - min(first, count) + stride - 1U) / stride, kJobs);
    const uint own = gl_LocalInvocationIndex % (kThreads / kJobParts);
    if (own < opened) {
      openPart(own, gl_LocalInvocationIndex / (kThreads / kJobParts),
               visibleIndex(kBin, keptBelow(first + own * stride, count)));
    }
    if (gl_LocalInvocationIndex < opened) set_aside_counts[own] = unlisted_counts[own] = fragment_counts[own] = 0U;
    barrier();
    for (uint job = 0U; job < opened; ++job) drawCluster(keptBelow(job, opened));
    barrier();
  }
}
