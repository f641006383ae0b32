// The front end of the hardware rasteriser, whatever it draws to. It has three vertices for each triangle: of a list,
// or of an instance for each cluster (meshlet) of a bin. Whoever includes it has declared kBin, and defines emitVertex.
#include "render/shaders/job.glsl"
#include "render/shaders/triangle_lists.glsl"

// Writes gl_Position and the varyings, for the first, second or third vertex of a cluster's triangle.
void emitVertex(Job job, uint number, uint corner);

#ifdef MYR_HOST_MATERIAL
#include "render/shaders/host_marks.glsl"

const bool kDrawsSorted = true;
const uint kSortedMarks = kHostMarks;
#else
const bool kDrawsSorted = hasAny(kViewFeatures, kViewForward) && kBin == kHostBin;
const uint kSortedMarks = 0U;
#endif

// The host's material shaders share a bin, which is sorted so that each has a draw.
uint findVisible(uint index) {
  if (!kDrawsSorted) return visibleIndex(kBin, index);
  const uint first = CountersToRead(draw.counters).all.queues[sortedQueue(pass.shader)].first + kSortedMarks;
  return loadStored(kSortedList, first + index).x;
}

void main() {
  const uvec2 triangle = pass.list != kNoList ? findListed(uint(gl_VertexIndex))
                                              : uvec2(findVisible(uint(gl_InstanceIndex)), uint(gl_VertexIndex) / 3U);
  const Job job = openJob(triangle.x);
  drawToViewsLayer();
  const bool is_own = kDrawsSorted || kBin != kHostBin || !isShaped(job.ref);
  if (is_own && triangle.y < triangleCount(job.cluster.record)) {
    emitVertex(job, triangle.y, uint(gl_VertexIndex) % 3U);
  } else {
    gl_Position = kNowhere;
  }
}
