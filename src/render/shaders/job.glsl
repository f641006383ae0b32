// A visible cluster, opened for rasterising.
#ifndef MYRIAD_JOB_GLSL
#define MYRIAD_JOB_GLSL

#include "render/poses/deformation.glsl"
#include "render/shaders/depth_bias.glsl"
#include "render/shaders/refs.glsl"
#include "render/shaders/screen.glsl"

struct Placement {
  Instance instance;  // these two are as in Anchored, if the cluster has a frame
  vec3 anchor;
  vec3 translation;  // relative to the eye
  bool is_mirrored;
};

struct Job {
  Placement placed;
  OpenCluster cluster;
  Deformer deformer;
  uint ref;
  uint slot;
  uint visible;
};

Placement placeItem(uvec2 item) {
  Anchored anchored = Anchored(loadRef(item.x), vec3(0.0));
  if (hasFrame(loadCluster(item.y))) anchored = anchorAtEye(anchored.instance);
  return Placement(anchored.instance, anchored.anchor, relativeTranslation(anchored.instance, view.eye),
                   isMirrored(anchored.instance, openRigidPose(item.x)));
}

// Selects its view.
Job openJob(uint visible) {
  const uvec2 item = enterVisible(visible);
  const OpenCluster cluster = openCluster(item.y);
  return Job(placeItem(item), cluster, openDeformer(cluster, openPose(item.x)), item.x, item.y, visible);
}

Job openJob(uint bin, uint index) { return openJob(visibleIndex(bin, index)); }

// `posed` is where it is on the grid.
vec3 relativePosition(Job job, uint vertex, vec3 posed) {
  const Cluster record = job.cluster.record;
  if (hasFrame(record)) posed = exactPosition(job.placed.anchor, record, job.slot, vertex);
  precise vec3 relative = transformVector(job.placed.instance, posed) + job.placed.translation;
  return relative;
}

// `normal` is posed too. It is read only if the cluster has a depth bias.
vec4 clipPosition(Job job, uint vertex, vec3 relative, vec3 normal) {
  vec4 clip = toClip(relative);
  if (biasesDepth(job.cluster.record))
    clip.z = biasedDepth(job.cluster, vertex, job.placed.instance, normal, relative, clip);
  return clip;
}

vec4 clipPosition(Job job, uint index) {
  Vertex vertex = bareVertex();
  if (biasesDepth(job.cluster.record))
    vertex.normal = unfoldNormal(decodeBytes(openAttributes(job.cluster, false).normals, 2U, index).xy);
  const vec3 posed = poseVertex(job.deformer, job.cluster, index, decodePosition(job.cluster, index), vertex);
  return clipPosition(job, index, relativePosition(job, index, posed), vertex.normal);
}

uint fragmentId(Job job, uint number) { return packTriangle(job.visible, number); }

uint materialSlot(Job job, uint number) {
  return firstMaterialOf(job.ref, loadMesh(job.placed.instance.mesh)) + rangeMaterial(findRange(job.cluster, number));
}

// The back of a triangle runs clockwise on screen, unless its instance is mirrored.
bool isDrawn(Job job, uint number, bool clockwise) {
  return clockwise == job.placed.is_mirrored || isTwoSided(job.cluster, number);
}

#endif
