// The constants of the scene, which all the views and rays of a frame share.
#ifndef MYRIAD_LAYOUT_SCENE_H
#define MYRIAD_LAYOUT_SCENE_H

#include "layout/features.h"
#include "layout/plants.h"
#include "layout/textures.h"
#include "layout/work.h"

MYR_LAYOUT_BEGIN

// The scene as it is, or as it was a frame ago.
MYR_CONST uint kNow = 0U;
MYR_CONST uint kBefore = 1U;

// Instances of this world are in all the others too.
MYR_CONST uint kSharedWorld = 0U;

MYR_CONST uint kDefaultLayers = 1U;

// A group that the frame has asked for so far.
struct PendingRequest {
  uint leaf;
  uint word;      // of the pool, which gathers its priority
  uint priority;  // what that word held when the last draw ended
};

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind
struct SceneConstants {
  Wind winds[2];                              // now and before
  vec4 max_displacements[kShaderCount / 4U];  // of each material shader, in a mesh's lengths
  Address pool;
  Address grids;
  Address instances;
  Address extras;
  Address records;
  Address rigs;
  Address past_rigs;
  Address past_instances;  // 0 unless motion is tracked
  Address plants;
  Address stirs;
  Address worlds;           // of each instance; 0 if all are shared
  Address members;          // the shared instances, and then those of each world in turn; 0 if all are shared
  Address layers;           // of each instance, with 0 for the default; 0 if all have that
  Address values;           // of each instance; 0 if none has any
  Address variant_offsets;  // of each instance, if any asset has variants
  Address lights;
  Address light_nodes;
  Address requests;
  Address request_count;
  Address tile_table;
  Address tile_requests;    // for the CPU to read
  Address tile_counter;     // of those; it is never cleared
  uint first_tile_request;  // what it held as the frame began
  uint resident_stamp;      // a tile is asked for once in an epoch while it is resident
  uint missing_stamp;       // or once in a frame
  float anisotropy;
  uint request_capacity;
  uint instance_count;
  uint shared_count;     // of members
  uint change_batch;     // that the frame applied
  uint record_batch;     // the latest that changed a record
  uint plants_stepped;   // in this frame; if not, they are as they were
  uint shaping_shaders;  // a bit for each
  uint light_node_count;
};
// NOLINTEND(modernize-avoid-c-arrays)

// The steps of feedback.comp.
MYR_CONST uint kGatherRequests = 0U;
MYR_CONST uint kRestoreRequests = 1U;

struct FeedbackArguments {
  Address pool;
  Address requests;
  Address count;
  Address next_count;  // which the next frame starts from
  Address feedback;    // a count and a spare word, then Requests, for the CPU to read
  uint capacity;
  uint step;
};

struct PassArguments {
  uint phase;
  uint step;    // what it counts is up to the pass
  uint batch;   // that is drawn; see kListedBatch
  uint shader;  // of the host's, that is drawn
};

MYR_LAYOUT_END
#endif
