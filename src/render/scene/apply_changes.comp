// A thread a change: writes it into the table of instances. Transforms come in a second dispatch, as the host gave
// them, and are combined here with their meshes' grids: that would cost the host's thread more than copying them does.
#version 460

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require

#include "layout/changes.h"
#include "layout/lod.h"
#include "layout/plants.h"
#include "render/shaders/affine.glsl"
#include "render/shaders/float_pairs.glsl"

layout(local_size_x = kChangeThreads) in;

layout(push_constant) uniform ArgumentBlock { ChangeArguments arguments; };

layout(buffer_reference, std430) buffer Instances { Instance at[]; };
layout(buffer_reference, std430) buffer Grids { GridChange at[]; };
layout(buffer_reference, std430) readonly buffer TransformChanges { TransformChange at[]; };
layout(buffer_reference, std430) readonly buffer StateChanges { StateChange at[]; };
layout(buffer_reference, std430) readonly buffer RecordChanges { RecordChange at[]; };
layout(buffer_reference, std430) readonly buffer PlantChanges { PlantChange at[]; };
layout(buffer_reference, std430) readonly buffer ValuesChanges { ValuesChange at[]; };
layout(buffer_reference, std430) buffer AllValues { InstanceValues at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) writeonly buffer Table { uint at[]; };
layout(buffer_reference, std430) buffer AllExtras { Extras at[]; };
layout(buffer_reference, std430) writeonly buffer Records { uvec4 at[][6]; };
layout(buffer_reference, std430) writeonly buffer Plants { Plant at[]; };

layout(buffer_reference, std430) buffer PastInstances { PastInstance at[]; };

void remember(uint index) {
  PastInstances pasts = PastInstances(arguments.past_instances);
  const Instance old = Instances(arguments.instances).at[index];
  pasts.at[index] = PastInstance(old.row_x, old.row_y, old.row_z, old.translation_rest, old.scale, arguments.batch,
                                 pasts.at[index].first_batch, uvec2(0U));
}

void forget(uint index) {
  PastInstances pasts = PastInstances(arguments.past_instances);
  pasts.at[index].first_batch = arguments.batch;
}

// Sets an instance's translation to a pair of floats, plus `share` times its grid's origin.
void translate(uint index, mat2x3 given, mat3 linear, GridChange grid, float share) {
  Instances instances = Instances(arguments.instances);
  vec3 sum = given[0];
  vec3 lost = given[1] + linear * grid.origin_rest * share;
  accumulateProduct(sum, lost, linear, grid.origin * share);
  vec3 rest = vec3(0.0);
  accumulate(sum, rest, lost);
  instances.at[index].row_x.w = sum.x;
  instances.at[index].row_y.w = sum.y;
  instances.at[index].row_z.w = sum.z;
  instances.at[index].translation_rest = rest;
}

// A bound instance leaves the origin out; see boneSlot.
float shareOfOrigin(Extras extras) { return extras.rig == kNoRig ? 1.0 : 0.0; }

void applyTransform(TransformChange change) {
  Instances instances = Instances(arguments.instances);
  const uint index = change.rest.y;
  if (arguments.past_instances != Address(0U)) remember(index);
  const GridChange grid = Grids(arguments.grids).at[instances.at[index].mesh];
  const mat3 linear =
      mat3(change.first.xyz, change.first.w, change.second.xy, change.second.zw, uintBitsToFloat(change.rest.x));
  const mat2x3 given =
      transpose(mat3x2(splitDouble(change.rest.zw), splitDouble(change.last.xy), splitDouble(change.last.zw)));

  const mat3 rows = transpose(linear) * grid.step;
  instances.at[index].row_x.xyz = rows[0];
  instances.at[index].row_y.xyz = rows[1];
  instances.at[index].row_z.xyz = rows[2];
  translate(index, given, linear, grid, shareOfOrigin(AllExtras(arguments.extras).at[index]));
  instances.at[index].scale = maxScale(linear) * grid.step;
}

void applyState(StateChange change) {
  Instances instances = Instances(arguments.instances);
  instances.at[change.instance].mesh = change.mesh;
  instances.at[change.instance].serial = change.serial;
  instances.at[change.instance].draw_distance = change.draw_distance;
  instances.at[change.instance].detail = change.detail;
  Table layers = Table(arguments.layers);
  if (arguments.layers != Address(0U)) layers.at[change.instance] = change.layers;
  Table offsets = Table(arguments.variant_offsets);
  if (arguments.variant_offsets != Address(0U)) offsets.at[change.instance] = change.variant_offset;
  AllExtras extras = AllExtras(arguments.extras);
  const float share = shareOfOrigin(change.extras) - shareOfOrigin(extras.at[change.instance]);
  extras.at[change.instance] = change.extras;
  if (arguments.past_instances != Address(0U) && (change.is_new != 0U || share != 0.0)) forget(change.instance);
  if (share == 0.0) return;

  // If the instance is new, this works on whatever was there, and its first transform then replaces it.
  const Instance old = instances.at[change.instance];
  const GridChange grid = Grids(arguments.grids).at[change.mesh];
  translate(change.instance, mat2x3(old.row_x.w, old.row_y.w, old.row_z.w, old.translation_rest),
            transpose(mat3(old.row_x.xyz, old.row_y.xyz, old.row_z.xyz)) / grid.step, grid, share);
}

void applyPlant(PlantChange change) {
  Plants plants = Plants(arguments.plants);
  plants.at[change.instance] =
      Plant(vec2(0.0), vec2(0.0), vec2(0.0), change.age, change.age, change.fall, 0U, 0.0, 0.0);
}

void applyValues(ValuesChange change) {
  AllValues values = AllValues(arguments.values);
  const Values before = change.is_new != 0U ? change.values : values.at[change.instance].now;
  values.at[change.instance] = InstanceValues(change.values, before, uvec3(0U), arguments.batch);
}

// A row at a time, as SPIRV-Cross cannot translate the copy of an array by its address to Metal.
void applyRecord(RecordChanges changes, uint index) {
  Records records = Records(arguments.records);
  for (uint row = 0U; row < 6U; ++row) records.at[changes.at[index].record][row] = changes.at[index].words[row];
}

void applyGrid(GridChange change) {
  Grids grids = Grids(arguments.grids);
  grids.at[change.mesh] = change;
}

void main() {
  for (uint i = gl_GlobalInvocationID.x; i < arguments.count; i += gl_NumWorkGroups.x * kChangeThreads) {
    if (arguments.kind == kGridChanges) applyGrid(Grids(arguments.changes).at[i]);
    if (arguments.kind == kStateChanges) applyState(StateChanges(arguments.changes).at[i]);
    if (arguments.kind == kTransformChanges) applyTransform(TransformChanges(arguments.changes).at[i]);
    if (arguments.kind == kRecordChanges) applyRecord(RecordChanges(arguments.changes), i);
    if (arguments.kind == kPlantChanges) applyPlant(PlantChanges(arguments.changes).at[i]);
    if (arguments.kind == kValuesChanges) applyValues(ValuesChanges(arguments.changes).at[i]);
  }
}
