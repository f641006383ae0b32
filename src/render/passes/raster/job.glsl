// A visible cluster, opened for rasterising.
#ifndef MYRIAD_JOB_GLSL
#define MYRIAD_JOB_GLSL

#include "render/passes/raster/screen.glsl"
#include "render/shaders/cluster.glsl"
#include "render/shaders/frames.glsl"

struct Job {
  Anchored placed;
  OpenCluster cluster;
  uint slot;
  uint visible;
};

Job openJob(uint bin, uint index) {
  const uint visible = visibleIndex(bin, index);
  const uvec2 item = loadItem(kVisibleList, visible);
  Job job = Job(Anchored(loadInstance(item.x), vec3(0.0)), openCluster(item.y), item.y, visible);
  if (hasFrame(job.cluster.record)) job.placed = anchorAtEye(job.placed.instance);
  return job;
}

vec4 clipPosition(Job job, uint vertex) {
  const Cluster record = job.cluster.record;
  return toClip(job.placed.instance, hasFrame(record) ? exactPosition(job.placed.anchor, record, job.slot, vertex)
                                                      : decodePosition(job.cluster, vertex));
}

// The back of a triangle runs clockwise on screen, unless its instance is mirrored.
bool isDrawn(Job job, uint number, bool clockwise) {
  return clockwise == isMirrored(job.placed.instance) || isTwoSided(job.cluster, number);
}

#endif
