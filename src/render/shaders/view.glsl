// The constants of the view being drawn, and typed ways into the buffers that they point at.
#ifndef MYRIAD_VIEW_GLSL
#define MYRIAD_VIEW_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require

#include "layout/materials.h"
#include "layout/view.h"
#include "render/shaders/loops.glsl"

layout(constant_id = 1) const uint kFeatures = 0U;
const bool kCasting = (kFeatures & kCastingFeature) != 0U;
const bool kHasMoreUvs = (kFeatures & kMoreUvsFeature) != 0U;
const bool kCapped = (kFeatures & kCappedFeature) != 0U;
const uint kBinnedList = kCasting ? kCasterList : kVisibleList;

layout(set = 0, binding = 0, std140) uniform ViewBlock { ViewConstants view; };
layout(push_constant) uniform PassBlock { PassArguments pass; };

// Assign through a named reference, never through a cast such as `Words(address).at[i]`: glslang follows `precise`
// back through assignments by their variable, and can crash on one that has none.

// The pool, as each kind of record.
layout(buffer_reference, std430) restrict readonly buffer Words { uint at[]; };
layout(buffer_reference, std430) restrict readonly buffer Meshes { Mesh at[]; };
layout(buffer_reference, std430) restrict readonly buffer Nodes { Node at[]; };
layout(buffer_reference, std430) restrict readonly buffer Clusters { Cluster at[]; };
layout(buffer_reference, std430) restrict readonly buffer Materials { Material at[]; };
layout(buffer_reference, std430) restrict readonly buffer Maps { Map at[]; };

layout(buffer_reference, std430) restrict readonly buffer Instances { Instance at[]; };
layout(buffer_reference, std430) restrict readonly buffer AllExtras { Extras at[]; };
layout(buffer_reference, std430) restrict readonly buffer Items { uvec2 at[]; };
layout(buffer_reference, std430) readonly buffer CountersToRead { Counters all; };

uint loadWord(uint word) { return Words(view.pool).at[word]; }
Mesh loadMesh(uint slot) { return Meshes(view.pool).at[slot]; }
Node loadNode(uint slot) { return Nodes(view.pool).at[slot]; }
Cluster loadCluster(uint slot) { return Clusters(view.pool).at[slot]; }
Material loadMaterial(uint slot) { return Materials(view.pool).at[slot]; }
Map loadMap(uint slot) { return Maps(view.pool).at[slot]; }
Extras loadExtras(uint instance) { return AllExtras(view.extras).at[instance]; }
Instance loadInstance(uint index) { return Instances(view.instances).at[index]; }
uvec2 loadItem(uint list, uint index) { return Items(view.work).at[list * view.capacity + index]; }

// An error under which no cut has a cluster from below the node in a slot.
float loadFloor(Mesh mesh, uint slot) {
  return mesh.first_floor == 0U ? 0.0 : uintBitsToFloat(loadWord(mesh.first_floor + slot - mesh.root));
}

// For features that are too cheap to specialise by.
bool inUse(uint features) { return (view.features & features) != 0U; }

// False if it is hidden or removed, or its mesh is yet to arrive.
bool isShown(Instance instance) {
  const Mesh mesh = loadMesh(instance.mesh);
  return instance.serial != 0U && instance.serial == mesh.serial && loadNode(groupSlot(mesh.root, 0U)).link != kNoLink;
}

// A queue counts what did not fit too.
uint queueCount(uint queue) { return CountersToRead(view.counters).all.queues[queue].count; }
uint queueWidth(uint queue) { return CountersToRead(view.counters).all.queues[queue].width; }
uint queueLength(uint queue) { return min(queueCount(queue), view.capacity); }

// The error that a view's lists had room for, in its own pixels.
float errorThatFit(Address of_counters) {
  return max(view.pixel_error, uintBitsToFloat(CountersToRead(of_counters).all.fitted_error));
}

// Where in the visible lists a bin keeps this phase's `index`th cluster. The late phase carries on from the early.
uint visibleIndex(uint bin, uint index) {
  if (pass.phase == kLate) index += queueLength(binQueue(kEarly, bin));
  return placeInBin(bin, index, view.capacity);
}

bool isMirrored(Instance instance) {
  return dot(instance.row_x.xyz, cross(instance.row_y.xyz, instance.row_z.xyz)) < 0.0;
}

// Of its transform, scaled to about unit length.
mat3 rowsOf(Instance instance) {
  return mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz) * (1.0 / instance.scale);
}

// Takes a normal through the transform with these rows. They should be of about unit length.
vec3 carryNormal(mat3 rows, vec3 normal) {
  const mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  const vec3 carried = normal * cofactors;
  return carried * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(carried, carried), 1.0e-30));
}

bool isOrthographic() { return view.eye.corner_secant == 0.0; }

// Metres in front of the eye, from reversed depth.
float viewDepth(float depth) {
  if (!isOrthographic()) return view.eye.near_plane / depth;
  const vec4 along = view.clip_from_relative * vec4(view.eye.forward, 0.0);
  return view.eye.near_plane + (depth - 1.0) / along.z;
}

// The inverse of that.
float deviceDepth(float metres) {
  if (!isOrthographic()) return view.eye.near_plane / max(metres, view.eye.near_plane);
  return min((view.clip_from_relative * vec4(view.eye.forward * metres, 1.0)).z, 1.0);
}

// Between our depth and that of the depth attachment.
float toHostDepth(float depth) { return depth * view.host_depth.x + view.host_depth.y; }
float fromHostDepth(float depth) { return (depth - view.host_depth.y) / view.host_depth.x; }

// From a pixel to the next one right and down, at a depth of one metre.
mat2x3 pixelStrides() {
  return mat2x3(view.right * (2.0 / float(view.size.x)), view.down * (2.0 / float(view.size.y)));
}

#endif
