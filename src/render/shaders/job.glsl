// A visible cluster, opened for rasterising.
#ifndef MYRIAD_JOB_GLSL
#define MYRIAD_JOB_GLSL

#include "render/shaders/deformation.glsl"
#include "render/shaders/screen.glsl"
#include "render/shaders/walkers.glsl"

struct Job {
  Anchored placed;
  OpenCluster cluster;
  Deformer deformer;
  uint walker;
  uint slot;
  uint visible;
};

Job openJob(uint visible) {
  const uvec2 item = loadItem(kBinnedList, visible);
  const OpenCluster cluster = openCluster(item.y);
  Job job = Job(Anchored(loadWalker(item.x), vec3(0.0)), cluster, openDeformer(cluster, openPose(item.x)), item.x,
                item.y, visible);
  if (hasFrame(job.cluster.record)) job.placed = anchorAtEye(job.placed.instance);
  return job;
}

Job openJob(uint bin, uint index) { return openJob(visibleIndex(bin, index)); }

vec3 gridPosition(Job job, uint vertex) { return posedPosition(job.deformer, job.cluster, vertex); }

// `posed` is its gridPosition.
vec3 relativePosition(Job job, uint vertex, vec3 posed) {
  const Cluster record = job.cluster.record;
  return transformPoint(job.placed.instance, view.eye,
                        hasFrame(record) ? exactPosition(job.placed.anchor, record, job.slot, vertex) : posed);
}

vec4 clipPosition(Job job, uint vertex) { return toClip(relativePosition(job, vertex, gridPosition(job, vertex))); }

// A caster has no use for an id, so in its place comes where its cascade starts.
uint fragmentId(Job job, uint number) {
  return kCasting ? cascadeStart(job.walker) : packTriangle(job.visible, number);
}

uint materialSlot(Job job, uint number) {
  return loadMesh(job.placed.instance.mesh).first_material + rangeMaterial(findRange(job.cluster, number));
}

bool isMirrored(Job job) { return isMirrored(job.placed.instance, job.deformer.pose); }

// The back of a triangle runs clockwise on screen, unless its instance is mirrored.
bool isDrawn(Job job, uint number, bool clockwise) {
  return clockwise == isMirrored(job) || isTwoSided(job.cluster, number);
}

#endif
