// Changes to instances, as the CPU sends them and the GPU applies them.
#ifndef MYRIAD_LAYOUT_CHANGES_H
#define MYRIAD_LAYOUT_CHANGES_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

// Each field is that of Instance with the same name.
struct TransformChange {
  vec4 row_x;
  vec4 row_y;
  vec4 row_z;
  vec3 translation_rest;
  uint instance;
};

struct StateChange {
  uint mesh;
  uint serial;
  float draw_distance;
  uint detail;
  uvec3 unused;
  uint instance;
};

MYR_CONST uint kChangeThreads = 128U;

struct ChangeArguments {
  Address instances;
  Address transforms;
  Address states;
  uint transform_count;
  uint state_count;
};

MYR_LAYOUT_END
#endif
