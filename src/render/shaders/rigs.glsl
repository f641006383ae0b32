// What culling needs to know of a posed instance.
#ifndef MYRIAD_RIGS_GLSL
#define MYRIAD_RIGS_GLSL

#include "render/shaders/affine.glsl"
#include "render/shaders/view.glsl"

layout(buffer_reference, std430) restrict readonly buffer Rigs { Rig at[]; };
layout(buffer_reference, std430) restrict readonly buffer RigsBounds { RigBounds at[]; };
layout(buffer_reference, std430) restrict readonly buffer Bones { Affine at[]; };

uint rigOf(uint walker) { return (kFeatures & kRigsFeature) != 0U ? loadExtras(instanceOf(walker)).y : kNoRig; }

RigBounds loadRigBounds(uint rig) { return RigsBounds(view.rigs).at[rigBoundsSlot(rig)]; }
Affine loadBone(uint rig, uint bone) { return Bones(view.rigs).at[boneSlot(rig, bone)]; }

// Whether the front of its triangles runs clockwise.
bool isMirrored(Instance instance, uint rig) {
  return isMirrored(instance) != (rig != kNoRig && loadRigBounds(rig).mirrored != 0U);
}

// Posed spheres would no longer nest, and the cut would crack. So every node of a posed instance takes the bounds of
// the whole, and only their errors tell them apart.
Node loadNode(uint slot, uint rig) {
  Node node = loadNode(slot);
  if (rig != kNoRig) {
    const RigBounds bounds = loadRigBounds(rig);
    precise float radius = sqrt(preciseDot(bounds.half_size, bounds.half_size));
    precise float error = node.error * bounds.stretch;
    node = Node(bounds.center, node.error >= kInfiniteError ? node.error : error, bounds.half_size, node.link,
                vec4(bounds.center, radius));
  }
  return node;
}

#endif
