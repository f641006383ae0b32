// The constants of the scene, and typed ways into the buffers that they point at. Views and rays both build on this.
#ifndef MYRIAD_SCENE_GLSL
#define MYRIAD_SCENE_GLSL

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_null_initializer : require

#include "layout/changes.h"
#include "layout/lod.h"
#include "layout/materials.h"
#include "layout/scene.h"
#include "layout/work.h"
#include "render/shaders/loops.glsl"

layout(constant_id = 1) const uint kSceneFeatures = 0U;
const bool kHasMoreUvs = hasAny(kSceneFeatures, kSceneMoreUvs);

layout(set = 0, binding = 0, std140) uniform SceneBlock { SceneConstants scene; };
layout(push_constant) uniform PassBlock { PassArguments pass; };

// Assign through a named reference, never through a cast such as `Words(address).at[i]`: glslang follows `precise`
// back through assignments by their variable, and can crash on one that has none.
//
// Give `= {}` to a variable that only some branches set. Else, in a function that a loop calls, it keeps its value from
// one turn to the next, and its registers all the way round. The culling shaders must do without: with it, they lose
// the clusters of some instances on NVIDIA's GPUs.

// The pool, as each kind of record.
layout(buffer_reference, std430) restrict readonly buffer Words { uint at[]; };
layout(buffer_reference, std430) restrict readonly buffer Meshes { Mesh at[]; };
layout(buffer_reference, std430) restrict readonly buffer Nodes { Node at[]; };
layout(buffer_reference, std430) restrict readonly buffer Clusters { Cluster at[]; };
layout(buffer_reference, std430) restrict readonly buffer Materials { Material at[]; };
layout(buffer_reference, std430) restrict readonly buffer Maps { Map at[]; };
layout(buffer_reference, std430) restrict readonly buffer AllLobes { Lobes at[]; };
layout(buffer_reference, std430) restrict readonly buffer FilmsAndVolumes { FilmAndVolume at[]; };

layout(buffer_reference, std430) restrict readonly buffer Instances { Instance at[]; };
layout(buffer_reference, std430) restrict readonly buffer Grids { GridChange at[]; };
layout(buffer_reference, std430) restrict readonly buffer AllExtras { Extras at[]; };

uint loadWord(uint word) { return Words(scene.pool).at[word]; }
Mesh loadMesh(uint slot) { return Meshes(scene.pool).at[slot]; }
Node loadNode(uint slot) { return Nodes(scene.pool).at[slot]; }
Cluster loadCluster(uint slot) { return Clusters(scene.pool).at[slot]; }
Material loadMaterial(uint slot) { return Materials(scene.pool).at[slot]; }
Map loadMap(uint slot) { return Maps(scene.pool).at[slot]; }
Extras loadExtras(uint instance) { return AllExtras(scene.extras).at[instance]; }
GridChange loadGrid(uint mesh) { return Grids(scene.grids).at[mesh]; }
Instance loadInstance(uint index) { return Instances(scene.instances).at[index]; }

// Of a material that has lobes. The next three take that slot.
uint lobesSlot(uint slot, Material material) { return slot + mapOffset(material) + uint(bitCount(mapRoles(material))); }
Lobes loadLobes(uint lobes) { return AllLobes(scene.pool).at[lobes]; }
FilmAndVolume loadFilmAndVolume(uint lobes) { return FilmsAndVolumes(scene.pool).at[lobes + 1U]; }
uint firstLobeMap(uint lobes) { return lobes + 2U; }

// Slots from its asset's own materials to those of the variant that it shows.
uint variantOffset(uint instance) {
  return hasAny(kSceneFeatures, kSceneVariants) ? Words(scene.variant_offsets).at[instance] : 0U;
}

// The slot of the first material that a ref shows.
uint firstMaterialOf(uint ref, Mesh mesh) { return mesh.first_material + variantOffset(instanceOf(ref)); }
uint firstMaterialOf(uint ref) { return firstMaterialOf(ref, loadMesh(loadInstance(instanceOf(ref)).mesh)); }

// An error under which no cut has a cluster from below the node in a slot.
float loadMinError(Mesh mesh, uint slot) {
  return mesh.first_min_error == 0U ? 0.0 : uintBitsToFloat(loadWord(mesh.first_min_error + slot - mesh.root));
}

// False if it is hidden or removed, or its mesh is yet to arrive.
bool isShown(Instance instance) {
  const Mesh mesh = loadMesh(instance.mesh);
  return instance.serial != 0U && instance.serial == mesh.serial && loadNode(groupSlot(mesh.root, 0U)).link != kNoLink;
}

bool isMirrored(Instance instance) {
  return dot(instance.row_x.xyz, cross(instance.row_y.xyz, instance.row_z.xyz)) < 0.0;
}

// Of its transform, scaled to about unit length.
mat3 rowsOf(Instance instance) {
  return mat3(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz) * (1.0 / instance.scale);
}

// Takes a normal through the transform with these rows. They should be of about unit length.
vec3 carryNormalLinearly(mat3 rows, vec3 normal) {
  const mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  return normal * cofactors * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// The same, at unit length.
vec3 carryNormal(mat3 rows, vec3 normal) {
  const vec3 carried = carryNormalLinearly(rows, normal);
  return carried * inversesqrt(max(dot(carried, carried), 1.0e-30));
}

#endif
