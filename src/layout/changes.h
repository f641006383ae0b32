// Changes to instances and to the pool, as the CPU sends them and the GPU applies them.
#ifndef MYRIAD_LAYOUT_CHANGES_H
#define MYRIAD_LAYOUT_CHANGES_H

#include "layout/records.h"

MYR_LAYOUT_BEGIN

// The host's transform, byte for byte, with the instance in its padding.
struct TransformChange {
  vec4 first;  // nine floats, column by column, from here
  vec4 second;
  uvec4 rest;  // the ninth, the instance, and the first of three doubles
  uvec4 last;
};

// A mesh's grid. These are kept in a table by mesh, for the transforms that come later.
struct GridChange {
  vec3 origin;
  float step;
  vec3 origin_rest;  // what that float leaves out
  uint mesh;
};

// The first four are the fields of Instance with the same names.
struct StateChange {
  uint mesh;
  uint serial;
  float draw_distance;
  uint detail;
  Extras extras;
  uint layers;
  uint variant_offset;  // slots from its asset's materials to those that it shows
  uint is_new;          // it was added in this batch
  uint instance;
};

struct RecordChange {
  uvec4 words[6];  // NOLINT(modernize-avoid-c-arrays): GLSL has no other kind
  uvec3 unused;
  uint record;
};

// Stands a plant at rest, or fells it.
struct PlantChange {
  uint instance;
  uint fall;
  float age;
  uint unused;
};

// The host's numbers for an instance.
struct Values {
  vec4 first;
  vec4 second;
};

struct ValuesChange {
  Values values;
  uvec2 unused;
  uint is_new;  // it was added in this batch
  uint instance;
};

// As the GPU keeps them.
struct InstanceValues {
  Values now;
  Values before;
  uvec3 unused;
  uint batch;  // that changed them
};

MYR_CONST uint kChangeThreads = 128U;

MYR_CONST uint kGridChanges = 0U;
MYR_CONST uint kStateChanges = 1U;
MYR_CONST uint kTransformChanges = 2U;
MYR_CONST uint kRecordChanges = 3U;
MYR_CONST uint kPlantChanges = 4U;
MYR_CONST uint kValuesChanges = 5U;

struct ChangeArguments {
  Address instances;
  Address grids;
  Address extras;
  Address records;
  Address plants;
  Address past_instances;  // 0 unless motion is tracked
  Address layers;          // these three are 0 until they are used
  Address variant_offsets;
  Address values;
  Address changes;
  uint kind;
  uint count;
  uint batch;
  uint unused;
};

// A run of words to copy into the pool. Thousands of these in one dispatch cost far less than as many copy regions.
struct PoolWrite {
  uint source;
  uint target;
  uint count;
  uint unused;
};

MYR_CONST uint kMostWriteWords = 2048U;

struct UploadArguments {
  Address pool;
  Address words;
  Address writes;
  uint write_count;
  uint unused;
};

MYR_LAYOUT_END
#endif
