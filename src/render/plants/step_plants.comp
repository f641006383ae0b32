// A thread an instance: if it is a plant, traverses the tree of colliders for those that touch it, which may break it,
// and moves its spring on. A plant that nothing touches, and that is at rest, writes nothing.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/lod.h"
#include "layout/plants.h"
#include "render/plants/contact.glsl"
#include "render/shaders/loops.glsl"

layout(local_size_x = kPlantThreads) in;

layout(push_constant) uniform ArgumentBlock { PlantStep step; };

layout(buffer_reference, std430) restrict readonly buffer Instances { Instance at[]; };
layout(buffer_reference, std430) restrict readonly buffer AllExtras { Extras at[]; };
layout(buffer_reference, std430) restrict readonly buffer AllSpecies { Species at[]; };
layout(buffer_reference, std430) restrict readonly buffer Colliders { Collider at[]; };
layout(buffer_reference, std430) restrict readonly buffer ColliderNodes { ColliderNode at[]; };
layout(buffer_reference, std430) restrict buffer Plants { Plant at[]; };
layout(buffer_reference, std430) restrict buffer Counts { EventCounts of; };
layout(buffer_reference, std430) restrict writeonly buffer Events { PlantEvent at[]; };

// Seconds. A push is taken to be steady for at most this long, however long the step.
const float kTick = 1.0 / 240.0;
const uint kMostTicks = 128U;

// A plant as it stands at rest, in metres and newtons.
struct Stem {
  uint instance;
  vec3 root;
  vec3 root_rest;  // what that float leaves out
  vec3 trunk;
  float height;
  Species species;
};

Stem placeStem(uint index, Instance instance, Species species) {
  const vec3 trunk = transformVector(instance, species.up * species.height);
  const float height = max(length(trunk), 1.0e-3);
  species.trunk *= height;
  species.reach *= height;
  species.strength *= height * height;
  species.stiffness *= height * height;
  species.frequency *= 6.2831855 * inversesqrt(height);  // now radians a second
  return Stem(index, vec3(instance.row_x.w, instance.row_y.w, instance.row_z.w),
              instance.translation_rest + transformVector(instance, species.root), trunk, height, species);
}

// Moves `node` on past the next leaf whose box meets the plant's, and returns its collider.
uint findCollider(Stem stem, inout uint node) {
  const vec3 foot = stem.root + stem.root_rest;
  const vec3 reach = max(stem.species.reach, stem.species.trunk) + 1.0e-6 * abs(foot);
  const vec3 least = foot + min(stem.trunk, 0.0) - reach;
  const vec3 most = foot + max(stem.trunk, 0.0) + reach;
  uint found = kNoCollider;
  while (node < step.node_count && found == kNoCollider) {
    const ColliderNode visited = ColliderNodes(step.nodes).at[keptBelow(node, step.node_count)];
    const bool meets = all(lessThanEqual(least, visited.most)) && all(lessThanEqual(visited.least, most));
    node += meets ? 1U : visited.size;
    if (meets) found = visited.collider;
  }
  return found;
}

Collider loadCollider(uint index) { return Colliders(step.colliders).at[index == kNoCollider ? 0U : index]; }

Sweep sweepOf(Collider collider, Stem stem) {
  precise vec3 first = (collider.place - stem.root) + (collider.place_rest - stem.root_rest);
  return Sweep(mat2x3(first, first + collider.to_second), mat2x3(collider.first_moved, collider.second_moved));
}

// Near its axis, the side that a collider is on means less and less.
vec2 awayFrom(Collider collider, Contact contact) {
  return contact.away.xz / (length(contact.away.xz) + 0.05 * collider.radius);
}

// What moves fast carries a plant along; what stands or blasts pushes it away.
uint packDirection(Collider collider, Contact contact) {
  const vec2 velocity = (collider.first_moved + collider.second_moved).xz / (2.0 * step.seconds);
  const vec2 way = awayFrom(collider, contact) + ((collider.flags & kBlastCollider) != 0U ? vec2(0.0) : velocity);
  return packSnorm2x16(dot(way, way) > 1.0e-12 ? normalize(way) : vec2(1.0, 0.0));
}

// Returns false if there was no room.
bool report(Stem stem, uint kind, Plant details) {
  Counts counts = Counts(step.counts);
  const uint place = kind == kTouchedEvent ? atomicAdd(counts.of.touches, 1U) : atomicAdd(counts.of.breaks, 1U);
  if (place >= step.event_capacity) return false;
  Events events = Events(step.events);
  events.at[place + (kind == kTouchedEvent ? step.event_capacity : 0U)] =
      PlantEvent(stem.root, stem.instance, stem.root_rest + stem.trunk * details.contact, kind, details.fall,
                 details.age + step.later_seconds, details.collider, details.force);
  return true;
}

// Applies what one collider does at once. Returns true if it may go on pushing.
bool strike(Stem stem, Collider collider, inout Plant plant) {
  const Contact contact = nearestContact(sweepOf(collider, stem), stem.trunk);
  const float gap = length(contact.away) - collider.radius;
  const bool is_blast = (collider.flags & kBlastCollider) != 0U;
  if (gap > (is_blast ? stem.species.trunk : stem.species.reach)) return false;

  Plant struck = plant;
  struck.fall = packDirection(collider, contact);
  struck.collider = collider.id;
  struck.force = collider.force * (is_blast ? min((stem.species.trunk - gap) / collider.radius, 1.0) : 1.0);
  struck.contact = contact.rise;
  if ((collider.flags & kReportingCollider) != 0U) report(stem, kTouchedEvent, struck);
  if (gap <= stem.species.trunk && struck.force >= stem.species.strength && struck.force > plant.force) plant = struck;
  if (is_blast) {
    plant.speed += unpackSnorm2x16(struck.fall) *
                   (stem.species.frequency * kMostLean * min(struck.force / stem.species.stiffness, 1.5));
  }
  return !is_blast;
}

// The lean that would take the plant clear of the colliders at a share of the step, as far as they can force it.
vec2 pushAt(Stem stem, float when) {
  vec2 push = vec2(0.0);
  uint node = 0U;
  for (uint index = findCollider(stem, node); index != kNoCollider; index = findCollider(stem, node)) {
    const Collider collider = loadCollider(index);
    const Contact contact = contactAt(sweepOf(collider, stem), stem.trunk, when);
    const float overlap = max(collider.radius + stem.species.reach - length(contact.away), 0.0);
    const float needed = overlap / (stem.height * max(contact.rise * contact.rise, 0.25));
    if ((collider.flags & kBlastCollider) != 0U) continue;
    push += awayFrom(collider, contact) * min(needed, kMostLean * min(collider.force / stem.species.stiffness, 1.0));
  }
  return push * (kMostLean / max(length(push), kMostLean));
}

// A damped spring toward `goal`, in closed form.
void spring(inout Plant plant, Species species, vec2 goal, float seconds) {
  const float decay = species.frequency * species.damping;
  const float turn = species.frequency * sqrt(1.0 - species.damping * species.damping);
  const vec2 along = plant.lean - goal;
  const vec2 across = (plant.speed + decay * along) / turn;
  const vec2 phase = exp(-decay * seconds) * vec2(cos(turn * seconds), sin(turn * seconds));
  const vec2 offset = along * phase.x + across * phase.y;
  plant.lean = goal + offset;
  plant.speed = turn * (across * phase.x - along * phase.y) - decay * offset;
}

void stepPlant(Stem stem, inout Plant plant) {
  if (step.is_first != 0U) {
    plant.last_lean = plant.lean;
    plant.last_age = plant.age;
  }

  bool is_pushed = false;
  uint node = plant.fall == kStanding && stem.species.still == 0U ? 0U : step.node_count;
  for (uint index = findCollider(stem, node); index != kNoCollider; index = findCollider(stem, node)) {
    is_pushed = strike(stem, loadCollider(index), plant) || is_pushed;
  }
  const uint ticks = is_pushed ? uint(clamp(round(step.seconds / kTick), 1.0, float(kMostTicks))) : 0U;
  for (uint tick = 0U; tick < ticks; ++tick) {
    spring(plant, stem.species, pushAt(stem, (float(tick) + 0.5) / float(ticks)), step.seconds / float(ticks));
  }
  if (!is_pushed && vec4(plant.lean, plant.speed) != vec4(0.0)) {
    spring(plant, stem.species, vec2(0.0), step.seconds);
    if (length(plant.lean) + length(plant.speed) < 1.0e-5) plant.lean = plant.speed = vec2(0.0);
  }

  if (plant.fall != kStanding) plant.age = min(plant.age + step.seconds, kLongestFall);
  if (plant.force > 0.0 && report(stem, stem.species.topples != 0U ? kToppledEvent : kCrushedEvent, plant)) {
    plant.force = 0.0;
  }
}

void main() {
  const uint index = gl_GlobalInvocationID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x * kPlantThreads;
  if (index >= step.instance_count) return;
  const uint record = speciesOf(AllExtras(step.extras).at[index]);
  if (record == kNoRecord) return;

  Plants plants = Plants(step.plants);
  const Plant before = plants.at[index];
  Plant plant = before;
  stepPlant(placeStem(index, Instances(step.instances).at[index], AllSpecies(step.records).at[record]), plant);
  if (plant != before) plants.at[index] = plant;
}
