// Plants: what they are like, what state each is in, and the steps that change it.
#ifndef MYRIAD_LAYOUT_PLANTS_H
#define MYRIAD_LAYOUT_PLANTS_H

#include "layout/records.h"

MYR_LAYOUT_BEGIN

// NOLINTBEGIN(modernize-avoid-c-arrays): GLSL has no other kind

// A record for each mesh of foliage, as MyrSpecies has it. An Impostor follows.
struct Species {
  vec3 root;  // grid steps, like the height
  float height;
  vec3 up;
  float crown;  // these four are shares of the height
  float trunk;
  float reach;
  float stump;
  float sway;
  float strength;
  float stiffness;
  float frequency;
  float damping;
  uint topples;
  uint still;
  uvec2 padding;
  uvec4 unused;
};

// As format::Impostor has it.
struct Impostor {
  vec4 sphere;
  float error;
  uint views;  // 0 until the whole atlas has arrived
  uint color_texture;
  uint shape_texture;
  uint padding;
  uint material_count;
  uint material;
  float metallic;
  uvec4 unused[3];
};

// NOLINTEND(modernize-avoid-c-arrays)

// In a gale: the lean of a plant a metre tall, and how far the tips of branches swing as a share of the crown's radius.
MYR_CONST float kGaleLean = 0.25F;
MYR_CONST float kBranchSwing = 0.1F;
// How often the phase of that swing turns over a plant's height, along each axis.
MYR_CONST vec3 kSwingCycles = vec3(1.7F, 0.9F, 2.3F);

// A lean is along the world's X and Z: how far the top moves, as a share of the height.
MYR_CONST float kMostLean = 0.7F;
MYR_CONST float kLongestFall = 10.0F;  // seconds
MYR_CONST uint kStanding = 0U;

// One for each instance. All zero is standing, at rest.
struct Plant {
  vec2 lean;
  vec2 speed;      // of its lean
  vec2 last_lean;  // before the latest frame with a step, like the last age
  float age;       // seconds since it broke
  float last_age;
  uint fall;      // its direction as two snorms, or kStanding
  uint collider;  // these three are of its break, until that is reported
  float force;    // 0 once it is
  float contact;  // the share of its height
};

// What the wind and its lean come to for a plant, in this frame. Culling the instance works it out, for all later
// passes.
struct Stir {
  vec3 lean;       // in the mesh's axes
  float strength;  // of the wind, as a share of a gale
  vec2 world_lean;
  vec2 phases;  // of its branches and leaves
};

// Wind is a formula of place and time. It repeats over this many metres and seconds, so that floats can hold both.
MYR_CONST float kWindPeriod = 1024.0F;

struct Wind {
  vec2 velocity;
  vec2 drift;  // how far it has carried the gusts
  float gusts;
  float time;
  uvec2 unused;
};

MYR_CONST uint kBlastCollider = 1U;
MYR_CONST uint kReportingCollider = 2U;

struct Collider {
  vec3 place;  // of its first end, when the step ends
  float radius;
  vec3 place_rest;  // what that float leaves out
  float force;
  vec3 to_second;
  uint id;
  vec3 first_moved;
  uint flags;
  vec3 second_moved;
  uint unused;
};

MYR_CONST uint kNoCollider = 0xFFFFFFFFU;

// A step's colliders are the leaves of a binary tree. Each node is followed by those below it, so a traversal needs no
// stack.
struct ColliderNode {
  vec3 least;
  uint size;  // nodes, with those below
  vec3 most;
  uint collider;  // or kNoCollider
};

MYR_CONST uint kTouchedEvent = 0U;
MYR_CONST uint kToppledEvent = 1U;
MYR_CONST uint kCrushedEvent = 2U;

struct PlantEvent {
  vec3 position;
  uint instance;
  vec3 position_rest;
  uint kind;
  uint direction;  // as a fall
  float age;       // when the frame's steps end
  uint collider;
  float force;
};

// Both count what did not fit too. Room for as many breaks as touches follows it, in that order.
struct EventCounts {
  uint breaks;
  uint touches;
  uvec2 unused;
};

MYR_CONST uint kPlantThreads = 128U;

struct PlantStep {
  Address instances;
  Address extras;
  Address records;
  Address plants;
  Address colliders;
  Address nodes;
  Address counts;
  Address events;
  uint instance_count;
  uint node_count;
  uint event_capacity;
  uint is_first;  // of its frame
  float seconds;
  float later_seconds;  // of the frame's steps that follow
};

MYR_LAYOUT_END
#endif
