// A workgroup for each ray traverses the BVH of instances, then each mesh's own, and its groups and clusters.
// All are 32 wide, so each thread tests one child; it keeps that one until the ray has no nearer one to enter.
// The cut is by an error in metres, and groups on the way are requested as a view's are.
#version 460

#include "render/feedback/requests.glsl"
#include "render/instance_tables/instance_tables.glsl"
#include "render/poses/deformation.glsl"
#include "render/rays/ray_space.glsl"
#include "render/rays/tree.glsl"
#include "render/textures/alpha.glsl"
#include "render/worlds/worlds.glsl"

const uint kLanes = kMaxChildren;
layout(local_size_x = kLanes) in;

layout(buffer_reference, std430) restrict readonly buffer QueryRays { QueryRay at[]; };
layout(buffer_reference, std430) restrict writeonly buffer QueryHits { QueryHit at[]; };

// A stop is one of these kinds, and a number.
const uint kRunStop = 0U;       // of boxes: their row : 3, and the first of them
const uint kInstanceStop = 1U;  // with kStumpStop for its stump
const uint kLinkStop = 2U;      // to nodes or clusters
const uint kClusterStop = 3U;   // its slot
const uint kKindMask = 3U;
const uint kRowShift = 26U;
const uint kStumpStop = 1U << kInstanceBits;

// The top of the BVH of instances, its rows, the steps down a mesh's, and a group's clusters.
const uint kMostSteps = 1U + kTreeRows + kMaxTreeDepth + 1U;
// Half the diagonal of a grid's cell: the most that rounding moves a vertex.
const float kGridError = 0.87;

// Shared memory limits how many rays a GPU runs at once, so each thread holds its own part of the stack.
shared uint nearest_stop;  // the bits of its range, with its thread for the lowest
shared uvec2 next_stop;    // its kind and its number
shared uint nearest_hit;   // the bits of its range
shared uint nearest_gap;   // the bits of the range at which a group that the ray wanted is missing
shared uint writer;
shared float vertices[3][kMaxClusterVertices];

vec3 vertexAt(uint i) { return vec3(vertices[0][i], vertices[1][i], vertices[2][i]); }

// The instance that is being traversed.
struct Visit {
  uint ref;
  Instance instance;
  Mesh mesh;
  Pose pose;
  Affine ray_from_grid;
};

// Every thread would hold the same, in registers that would leave room for fewer rays at once.
shared QueryRay ray;
shared Visit at;

Eye currentEye() { return Eye(ray.origin, 0.0, ray.origin_rest, 0.0, vec3(0.0), 0.0); }

void visit(uint ref) {
  barrier();
  if (gl_LocalInvocationIndex == 0U) {
    const Instance instance = loadRef(ref);
    at = Visit(ref, instance, loadMesh(instance.mesh), openPose(ref), rayFromGrid(ray, instance));
  }
  barrier();
}

Affine rayFromNode(uint slot) {
  return kHasClusterGrids ? rayFromGrid(ray, forNode(at.instance, at.mesh, slot)) : at.ray_from_grid;
}

Affine rayFromCluster(Cluster cluster, uint slot) {
  return kHasClusterGrids ? rayFromGrid(ray, forCluster(at.instance, cluster, slot)) : at.ray_from_grid;
}

// What one thread finds among the children of a stop.
struct Offer {
  float range;
  uint kind;
  uint number;
};

const Offer kNoOffer = Offer(kMiss, 0U, 0U);

struct Found {
  float range;
  uint ref;
  uint slot;
  uint triangle;
};

float nearestHit() { return uintBitsToFloat(nearest_hit); }

Offer offerBox(uint row, uint index) {
  if (index >= rowLength(row)) return kNoOffer;
  const TreeBox box = loadTreeBox(row, index);
  const float range = enterBox(ray, box);
  if (row > 0U) return Offer(range, kRunStop, (row - 1U) << kRowShift | index * kMaxChildren);
  const bool ignored = range < kMiss && (!isInWorld(box.instance, ray.world) || !isInLayers(box.instance, ray.layers) ||
                                         (ray.ignore != 0U && loadExtras(box.instance).user_data == ray.ignore));
  return Offer(ignored ? kMiss : range, kInstanceStop, box.instance);
}

// Takes an error of the node in a slot from its grid.
float inMetres(float error, uint slot) {
  precise float metres = stretched(error, at.pose) * forNode(at.instance, at.mesh, slot).scale;
  return metres;
}

// Whether the ray's cut may have a cluster from below a node. Most levels are too fine for it, or too coarse.
bool spansCut(uint slot) {
  const float error = loadNode(slot).error;
  const bool is_fine_enough = inMetres(loadMinError(at.mesh, slot), slot) <= ray.max_error;
  return is_fine_enough && (error >= kInfiniteError || inMetres(error, slot) > ray.max_error);
}

float priorityOf(uint index) {
  // The first of the precise rays get their pages first, so that some finish however few fit at once.
  return ray.max_error > 0.0 ? kCasualPriority : kUrgentPriority * (2.0 - float(index) / float(queries.ray_count));
}

Offer offerNode(bool exists, uint slot, float priority) {
  Offer offer = kNoOffer;
  if (exists) {
    const Node node = loadNode(slot, at.pose);
    if (spansCut(slot)) offer = Offer(enterBox(rayFromNode(slot), node.center, node.half_size), kLinkStop, node.link);
  }
  const bool is_group = offer.range <= nearestHit() && (offer.number == kNoLink || linksToClusters(offer.number));
  requestGroup(is_group, at.mesh, slot, priority, false);
  if (is_group && offer.number == kNoLink) atomicMin(nearest_gap, floatBitsToUint(offer.range));
  return offer.number == kNoLink ? kNoOffer : offer;
}

// How far a cluster is from the source, in metres, and whether the finer ones that it stands for are resident.
float clusterError(Cluster cluster, out bool has_finer) {
  has_finer = false;
  if (cluster.refined == kNoGroup) return 0.0;
  const uint leaf = groupSlot(at.mesh.root, cluster.refined);
  has_finer = loadNode(leaf).link != kNoLink;
  return inMetres(loadNode(leaf).error, leaf);
}

Offer offerCluster(uint slot) {
  const Cluster cluster = loadCluster(slot);
  vec3 center;
  vec3 half_size;
  boundCluster(cluster, slot, at.pose, center, half_size);
  const float range = enterBox(rayFromCluster(cluster, slot), center, half_size);
  bool has_finer;
  if (range > nearestHit() || (clusterError(cluster, has_finer) > ray.max_error && has_finer)) return kNoOffer;
  return Offer(range, kClusterStop, slot);
}

bool isSolid(OpenCluster cluster, uint triangle, uvec3 corners, vec3 weights) {
  if (!kMayCutOut || !hasCutouts(cluster.record)) return true;
  const Attributes streams = openAttributes(cluster, true);
  const uint material = firstMaterialOf(at.ref, at.mesh) + rangeMaterial(findRange(cluster, triangle));
  const uint uv_set = alphaUvSet(material);
  vec3 values = vec3(0.0);
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i, corners = corners.yzx, weights = weights.yzx) {
    values += decodeCutout(streams, uv_set, corners.x) * weights.x;
  }
  return opacityAt(material, Uvs(values.xyxy, vec4(0.0), vec4(0.0)), values.z, 0.0) != kClear;
}

void meetCluster(uint slot, inout Found found) {
  const OpenCluster cluster = openCluster(slot);
  const Deformer deformer = openDeformer(cluster, at.pose);
  const Affine ray_from_grid = rayFromCluster(cluster.record, slot);
  for (uint i = gl_LocalInvocationIndex; i < vertexCount(cluster.record); i += kLanes) {
    const vec3 vertex = apply(ray_from_grid, posedPosition(deformer, cluster, i));
    for (uint axis = 0U; axis < 3U; ++axis) vertices[axis][i] = vertex[axis];
  }
  barrier();
  for (uint i = gl_LocalInvocationIndex; i < triangleCount(cluster.record); i += kLanes) {
    const uvec3 corners = decodeTriangle(cluster, i);
    const vec4 met = meetTriangle(mat3(vertexAt(corners.x), vertexAt(corners.y), vertexAt(corners.z)));
    if (met.w < min(found.range, kMiss) && met.w <= nearestHit() && isSolid(cluster, i, corners, met.xyz)) {
      found = Found(met.w, at.ref, slot, i);
      atomicMin(nearest_hit, floatBitsToUint(abs(met.w)));
    }
  }
}

// The bits of its range, with its kind for the lowest; and its number.
const uvec2 kNoStop = uvec2(~0U);

uvec2 stopOf(Offer offer) {
  return offer.range < kMiss ? uvec2((floatBitsToUint(abs(offer.range)) & ~(kLanes - 1U)) | offer.kind, offer.number)
                             : kNoStop;
}

// Sets next_stop to the nearest that any thread holds, which gives it up. Returns false if none is before the hit.
bool takeNearest(inout uvec2 held) {
  const uint range = held.x & ~(kLanes - 1U);
  barrier();
  if (range <= nearest_hit) atomicMin(nearest_stop, range | gl_LocalInvocationIndex);
  barrier();
  const uint nearest = nearest_stop;
  if (nearest == ~0U) return false;
  if (nearest % kLanes == gl_LocalInvocationIndex) {
    next_stop = uvec2(held.x & kKindMask, held.y);
    const bool leaves_stump = (held.x & kKindMask) == kInstanceStop && held.y < kStumpStop && hasStump(held.y);
    held = leaves_stump ? uvec2(held.x, held.y | kStumpStop) : kNoStop;
  }
  barrier();
  if (gl_LocalInvocationIndex == 0U) nearest_stop = ~0U;
  return true;
}

Offer offerChild(uint kind, uint number, float priority) {
  const uint lane = gl_LocalInvocationIndex;
  if (kind == kRunStop) return offerBox(number >> kRowShift, bitField(number, 0U, kRowShift) + lane);
  if (kind == kInstanceStop) visit(instanceOf(number) | (number >= kStumpStop ? kStump : 0U));
  const uint link = kind == kInstanceStop ? loadNode(at.mesh.root).link : number;
  const bool exists = lane < linkCount(link);
  if (!linksToClusters(link)) return offerNode(exists, linkFirst(link) + lane, priority);
  return exists ? offerCluster(linkFirst(link) + lane) : kNoOffer;
}

Found traverse(float priority) {
  Found found = Found(kMiss, 0U, 0U, 0U);
  uvec2 above[kMostSteps];
  uvec2 held = gl_LocalInvocationIndex == 0U ? uvec2(kRunStop, queries.top_row << kRowShift) : kNoStop;
  for (uint steps = 1U; steps > 0U;) {
    if (!takeNearest(held)) {
      held = above[--steps];
    } else if (next_stop.x == kClusterStop) {
      meetCluster(next_stop.y, found);
    } else {
      above[steps++] = held;
      held = stopOf(offerChild(next_stop.x, next_stop.y, priority));
    }
  }
  return found;
}

// Its ref must be the one that is visited.
QueryHit describe(Found found, out uint finer_leaf) {
  const OpenCluster cluster = openCluster(found.slot);
  const Deformer deformer = openDeformer(cluster, at.pose);
  const Instance placed = forCluster(at.instance, cluster.record, found.slot);
  const uvec3 corners = decodeTriangle(cluster, found.triangle);
  mat3 posed;
  mat3 seen;
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i) {
    posed[i] = posedPosition(deformer, cluster, corners[i]);
    seen[i] = apply(rayFromCluster(cluster.record, found.slot), posed[i]);
  }
  const vec3 weights = meetTriangle(seen).xyz;
  const uint corner =
      weights.x >= max(weights.y, weights.z) ? corners.x : (weights.y > weights.z ? corners.y : corners.z);
  const vec3 normal = carryNormal(rowsOf(placed), cross(posed[1] - posed[0], posed[2] - posed[0]));

  bool has_finer;
  const float error = clusterError(cluster.record, has_finer);
  finer_leaf = groupSlot(at.mesh.root, cluster.record.refined);
  return QueryHit(dot(normal, ray.direction) > 0.0 ? -normal : normal, found.range, instanceOf(found.ref) + 1U,
                  rangeMaterial(findRange(cluster, found.triangle)), heaviestBone(cluster, corner),
                  max(error, stretched(kGridError, at.pose) * placed.scale) + 1.0e-6 * found.range, uvec3(0U),
                  uint(error > ray.max_error));
}

void main() {
  const uint index = gl_WorkGroupID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x;
  if (index >= queries.ray_count) return;
  if (gl_LocalInvocationIndex == 0U) {
    ray = QueryRays(queries.rays).at[index];
    nearest_stop = ~0U;
    nearest_hit = floatBitsToUint(ray.range);
    nearest_gap = ~0U;
    writer = kLanes;
  }

  barrier();
  const Found found = traverse(priorityOf(index));
  if (has_missed_tile) atomicMin(nearest_gap, 0U);  // a mask may look otherwise once its tiles have come
  barrier();  // The last stop may be a cluster that other subgroups are still testing.
  if (found.range < kMiss && found.range == nearestHit()) atomicMin(writer, gl_LocalInvocationIndex);
  barrier();
  if (gl_LocalInvocationIndex == writer) at.ref = found.ref;
  barrier();
  if (writer < kLanes) visit(at.ref);
  if (gl_LocalInvocationIndex != writer % kLanes) return;

  QueryHit hit = QueryHit(vec3(0.0), 0.0, 0U, 0U, kNoBone, 0.0, uvec3(0U), 0U);
  if (writer < kLanes) {
    uint finer_leaf;
    hit = describe(found, finer_leaf);
    // A stand-in may bulge out of the box of the group that it stands for, so it asks for that itself.
    requestGroup(hit.coarse != 0U, at.mesh, finer_leaf, priorityOf(index), false);
  }
  if (nearest_gap <= nearest_hit) hit.coarse = 1U;
  QueryHits hits = QueryHits(queries.hits);
  hits.at[index] = hit;
}
