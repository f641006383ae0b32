// The vertices of an output that keeps only depth and ids.
#include "render/passes/hardware/attachment_layers.glsl"

#include "render/passes/hardware/ids/corners.glsl"

#define VARYING out
#include "render/passes/hardware/ids/varyings.glsl"

#include "render/passes/hardware/front_end.glsl"

void emitVertex(Job job, uint number, uint corner) {
  const uint index = decodeTriangle(job.cluster, number)[job.placed.is_mirrored ? 2U - corner : corner];
  gl_Position = hardwarePosition(job, index);
  id = fragmentId(job, number);
  marks = packMarks(kIsMixed && isTwoSided(job.cluster, number));
  material = kNoMaterial;
  if (cutsOut(job)) {
    material = materialSlot(job, number);
    uvs = cutoutVertex(job, index, alpha);
  }
}
