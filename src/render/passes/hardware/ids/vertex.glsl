// The vertices of an output that keeps only depth and ids.
#include "render/passes/hardware/attachment_layers.glsl"

#include "render/passes/hardware/ids/corners.glsl"

#define VARYING out
#include "render/passes/hardware/ids/varyings.glsl"

#include "render/passes/hardware/front_end.glsl"

void emitVertex(Job job, uint number, uvec3 corners, uint place) {
  const uint index = corners[place];
  gl_Position = hardwarePosition(job, index);
  id = fragmentId(job, number);
  marks = packMarks(true);
  material = kNoMaterial;
  if (cutsOut(job)) {
    material = materialSlot(job, number);
    uvs = cutoutVertex(job, index, alpha);
  }
}
