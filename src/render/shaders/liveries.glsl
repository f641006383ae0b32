// The records that say how an instance is painted.
#ifndef MYRIAD_LIVERIES_GLSL
#define MYRIAD_LIVERIES_GLSL

#include "layout/paint.h"
#include "render/shaders/refs.glsl"

layout(buffer_reference, std430) restrict readonly buffer PaintJobs { PaintJob at[]; };
layout(buffer_reference, std430) restrict readonly buffer Liveries { Livery at[]; };

// A mask is read by the UVs of a mesh.
bool hasMaskedPaint(uint job) {
  return Liveries(scene.records).at[PaintJobs(scene.records).at[job].livery].mask != kNoTexture;
}

#endif
