// Meshes from a page source span more detail than a float holds, so their positions are pairs of floats. The eye is
// found in the mesh's own space, and subtracted there: what is left is small wherever detail can be seen. The result
// depends only on a point's exact value, so clusters of any two levels put a shared vertex on the same subpixel.
#ifndef MYRIAD_CLUSTER_GRIDS_GLSL
#define MYRIAD_CLUSTER_GRIDS_GLSL

#include "render/scene/scene.glsl"
#include "render/shaders/float_pairs.glsl"

// A scene with no page source is drawn by shaders without any of this.
const bool kHasClusterGrids = hasAny(kSceneFeatures, kSceneClusterGrids);

layout(buffer_reference, std430) restrict readonly buffer Frames { Frame at[]; };

// The eye of the current view, or the origin of the current ray. Whoever places anything defines it.
Eye currentEye();

struct Anchored {
  Instance instance;  // takes points of the mesh, less the anchor
  vec3 anchor;        // near the eye
};

vec3 preciseCross(vec3 a, vec3 b) {
  precise vec3 product = a.yzx * b.zxy - a.zxy * b.yzx;
  return product;
}

// The same instance, with the given translation from the eye.
Instance placedFromEye(Instance instance, vec3 translation) {
  precise vec3 rest = currentEye().position_rest + translation;
  instance.row_x.w = currentEye().position.x;
  instance.row_y.w = currentEye().position.y;
  instance.row_z.w = currentEye().position.z;
  instance.translation_rest = rest;
  return instance;
}

// The same instance, with longer steps.
Instance scaled(Instance instance, float factor) {
  instance.row_x.xyz *= factor;
  instance.row_y.xyz *= factor;
  instance.row_z.xyz *= factor;
  instance.scale *= factor;
  return instance;
}

Anchored anchorAtEye(Instance instance) {
  const mat3 columns = transpose(mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz));
  vec3 sum = vec3(instance.row_x.w, instance.row_y.w, instance.row_z.w);
  precise vec3 lost = instance.translation_rest - currentEye().position_rest;
  accumulate(sum, lost, -currentEye().position);

  // Cramer's rule need only be repeatable: whatever it misses is then summed exactly.
  const vec3 across = preciseCross(columns[1], columns[2]);
  precise vec3 anchor = vec3(preciseDot(sum, across), preciseDot(sum, preciseCross(columns[2], columns[0])),
                             preciseDot(sum, preciseCross(columns[0], columns[1]))) /
                        -preciseDot(columns[0], across);
  accumulateProduct(sum, lost, columns, anchor);
  precise vec3 translation = sum + lost;
  return Anchored(placedFromEye(instance, translation), anchor);
}

vec3 fromAnchor(vec3 anchor, vec3 position, vec3 position_rest) {
  precise vec3 offset = (position - anchor) + position_rest;
  return offset;
}

// The instance as if a frame were its mesh's grid.
Instance inFrame(Instance instance, uint slot) {
  const Frame frame = Frames(scene.pool).at[slot];
  const Anchored anchored = anchorAtEye(instance);
  instance = placedFromEye(instance, transformPoint(anchored.instance, currentEye(),
                                                    fromAnchor(anchored.anchor, frame.origin, frame.origin_rest)));
  return scaled(instance, frame.step);
}

bool hasFrame(Cluster cluster) { return kHasClusterGrids && frameOffset(cluster) != 0U; }

// Where a cluster's grid lies on its mesh's: an origin and a step.
vec4 frameOf(Cluster cluster, uint slot) {
  if (!hasFrame(cluster)) return vec4(0.0, 0.0, 0.0, 1.0);
  const Frame frame = Frames(scene.pool).at[slot - frameOffset(cluster)];
  return vec4(frame.origin, frame.step);
}

// These two give the instance that places the record in a slot.
Instance forCluster(Instance instance, Cluster cluster, uint slot) {
  return hasFrame(cluster) ? inFrame(instance, slot - frameOffset(cluster)) : instance;
}

Instance forNode(Instance instance, Mesh mesh, uint slot) {
  const uint group = slot - groupSlot(mesh.root, 0U);
  return kHasClusterGrids && mesh.first_frame != 0U && group < mesh.group_count
             ? inFrame(instance, mesh.first_frame + group)
             : instance;
}

// A vertex of a cluster that has a frame, less the anchor.
vec3 exactPosition(vec3 anchor, Cluster cluster, uint slot, uint vertex) {
  const uint frame = slot - frameOffset(cluster);
  const uint word = frame * kSlotWords + Frames(scene.pool).at[frame].exact_positions + 6U * vertex;
  return fromAnchor(anchor, uintBitsToFloat(uvec3(loadWord(word), loadWord(word + 1U), loadWord(word + 2U))),
                    uintBitsToFloat(uvec3(loadWord(word + 3U), loadWord(word + 4U), loadWord(word + 5U))));
}

#endif
