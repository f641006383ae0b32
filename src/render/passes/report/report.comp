// A thread for each requested group: hands its priority to the CPU, and clears that for the next view.
// The first workgroup hands over the counters too.
#version 460

#include "render/shaders/queues.glsl"

layout(local_size_x = kCullThreads) in;

layout(buffer_reference, std430) writeonly buffer Report {
  ViewReport head;
  Request requests[];
};

void main() {
  Report report = Report(view.report);
  const uint count = min(queueLength(kRequestQueue), view.request_capacity);
  for (uint i = gl_WorkGroupID.y * kCullThreads + gl_LocalInvocationIndex; i < count;
       i += gl_NumWorkGroups.y * kCullThreads) {
    const uvec2 item = loadItem(kRequestList, i);
    const uint word = atomicExchange(Priorities(view.pool).at[item.y], 0U);
    const float priority = uintBitsToFloat(word & ~kNeeded) / view.pixel_error;
    report.requests[i] = Request(item.x, (word & kNeeded) != 0U ? priority : -priority);
  }

  if (gl_WorkGroupID.y != 0U || gl_LocalInvocationIndex != 0U) return;
  uint clusters = 0U;
  for (uint bin = 0U; bin < kBinCount; ++bin) {
    clusters += queueLength(binQueue(kEarly, bin)) + queueLength(binQueue(kLate, bin));
  }
  const float error = max(uintBitsToFloat(counters.achieved_error), view.pixel_error);
  report.head.totals =
      ViewTotals(count, clusters, counters.drawn_triangles, error, uvec2(0U), counters.spilled_triangles,
                 queueCount(impostorQueue(kEarly)) + queueCount(impostorQueue(kLate)));
}
