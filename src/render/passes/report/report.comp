// Hands a traversal's counters to the CPU.
#version 460

#include "render/shaders/cap.glsl"
#include "render/shaders/deep_layers.glsl"

layout(local_size_x = 1) in;

layout(buffer_reference, std430) writeonly buffer Report { Totals totals; };

float share(uint wanted, uint room) { return float(wanted) / max(float(room), 0.5); }

// See capacity.glsl and cap.glsl for how the room is shared out.
float findLoad(CountersToRead counters) {
  uint longest = max(queueCount(groupQueue(kEarly)), queueCount(groupQueue(kLate)));
  for (uint queue = kHiddenInstanceQueue; queue <= kHiddenClusterQueue; ++queue)
    longest = max(longest, queueCount(queue));
  for (uint queue = kFirstNodeQueue; queue < kSpilledQueue; ++queue) longest = max(longest, queueCount(queue));

  const uint[kTallies] totals = counters.all.totals;
  float load = max(max(share(longest, draw.capacity), share(queueCount(kAdmissionQueue), draw.admitted)),
                   share(totals[groupTally(kEarly)] + totals[groupTally(kLate)], roomForClusters()));
  const uint triangles = max(totals[kRootTally] + totals[kDetailTally], counters.all.claimed_triangles);
  load = max(load, share(max(2U * totals[kRootTally], triangles), roomForEarlyTriangles()));
  if (draw.layers == Address(0U)) return load;
  const DeepCounts deep = AllDeepCounts(draw.deep_counts).all;
  for (uint level = 0U; level < kDeepLevels; ++level) load = max(load, share(deep.nodes[level], capacityOf(level)));
  return load;
}

void main() {
  CountersToRead counters = CountersToRead(draw.counters);
  uint clusters = 0U;
  for (uint bin = 0U; bin < kBinCount; ++bin) {
    clusters += queueLength(binQueue(kEarly, bin)) + queueLength(binQueue(kLate, bin));
  }
  Report report = Report(draw.totals);
  report.totals = Totals(clusters, counters.all.drawn_triangles, counters.all.spilled_triangles,
                         queueCount(impostorQueue(kEarly)) + queueCount(impostorQueue(kLate)),
                         max(uintBitsToFloat(counters.all.achieved_error), draw.cut.pixel_error),
                         kBatched ? findLoad(counters) : 0.0, counters.all.drawn_maps,
                         counters.all.batched_triangles[kEarly] + counters.all.batched_triangles[kLate]);
}
