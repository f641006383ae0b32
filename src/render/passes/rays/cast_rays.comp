// A workgroup for each ray walks down the tree of instances, then each mesh's own tree, and its groups and clusters.
// All are 32 wide, so each thread tests one child; those that the ray meets go on a stack with the nearest on top.
// The cut is by an error in metres, and groups on the way are requested as a view's are.
#version 460

#include "render/passes/rays/ray_space.glsl"
#include "render/passes/rays/tree.glsl"
#include "render/shaders/deformation.glsl"
#include "render/shaders/opacity.glsl"
#include "render/shaders/queues.glsl"

const uint kLanes = kMaxChildren;
layout(local_size_x = kLanes) in;

layout(buffer_reference, std430) restrict readonly buffer QueryRays { QueryRay at[]; };
layout(buffer_reference, std430) restrict writeonly buffer QueryHits { QueryHit at[]; };

// A stop is one of these kinds, and below that, a number.
const uint kStopShift = 29U;
const uint kRunStop = 0U;       // of boxes: their row : 3, and the first of them
const uint kInstanceStop = 1U;  // with kStumpStop for its stump
const uint kNodeStop = 2U;      // these two have a slot
const uint kClusterStop = 3U;
const uint kRowShift = 26U;
const uint kStumpStop = 1U << kInstanceBits;

// Each step down leaves fewer than its children on the stack.
const uint kStackSize = (kTreeRows + kMaxTreeDepth + 2U) * kMaxChildren;
// Half the diagonal of a grid's cell: the most that rounding moves a vertex.
const float kGridError = 0.87;

shared uvec2 stack[kStackSize];  // the bits of its range, and a stop
shared uint offered[kLanes];
shared uint offer_count;
shared uint nearest_hit;  // the bits of a range, like the next
shared uint nearest_gap;  // where a group that the ray wanted is missing
shared uint writer;
shared vec3 vertices[kMaxClusterVertices];

// The instance that is being walked.
struct Visit {
  uint walker;
  Instance instance;
  Mesh mesh;
  Pose pose;
};

Visit visit(uint walker) {
  const Instance instance = loadWalker(walker);
  return Visit(walker, instance, loadMesh(instance.mesh), openPose(walker));
}

// What one thread finds among the children of a stop.
struct Offer {
  float range;
  uint stop;
};

struct Found {
  float range;
  uint walker;
  uint slot;
  uint triangle;
};

uint makeStop(uint kind, uint number) { return kind << kStopShift | number; }
float nearestHit() { return uintBitsToFloat(nearest_hit); }

Offer offerBox(QueryRay ray, uint row, uint index) {
  if (index >= rowLength(row)) return Offer(kMiss, 0U);
  const TreeBox box = loadTreeBox(row, index);
  if (row > 0U) return Offer(enterBox(ray, box), makeStop(kRunStop, (row - 1U) << kRowShift | index * kMaxChildren));
  const float range = enterBox(ray, box);
  const bool ignored = range < kMiss && ray.ignore != 0U && loadExtras(box.instance).user_data == ray.ignore;
  return Offer(ignored ? kMiss : range, makeStop(kInstanceStop, box.instance));
}

// Of the node in a slot, in metres.
float errorOf(Visit at, Node node, uint slot) { return node.error * forNode(at.instance, at.mesh, slot).scale; }

float priorityOf(QueryRay ray, uint index) {
  // The first of the precise rays get their pages first, so that some finish however few fit at once.
  return ray.max_error > 0.0 ? kCasualPriority : kUrgentPriority * (2.0 - float(index) / float(view.queries.ray_count));
}

Offer offerNode(QueryRay ray, Visit at, bool exists, uint slot, float priority) {
  Node node;
  float range = kMiss;
  if (exists) {
    node = loadNode(slot, at.pose);
    if (node.error >= kInfiniteError || errorOf(at, node, slot) > ray.max_error) {
      range = enterBox(rayFromGrid(ray, forNode(at.instance, at.mesh, slot)), node.center, node.half_size);
    }
  }
  const bool is_group = range <= nearestHit() && (node.link == kNoLink || linksToClusters(node.link));
  requestGroup(is_group, at.mesh, slot, priority, false);
  if (is_group && node.link == kNoLink) atomicMin(nearest_gap, floatBitsToUint(range));
  return Offer(is_group && node.link == kNoLink ? kMiss : range, makeStop(kNodeStop, slot));
}

// How far a cluster is from the source, in metres, and whether the finer ones that it stands for are resident.
float clusterError(Visit at, Cluster cluster, out bool has_finer) {
  has_finer = false;
  if (cluster.refined == kNoGroup) return 0.0;
  const uint leaf = groupSlot(at.mesh.root, cluster.refined);
  const Node finer = loadNode(leaf, Pose(at.pose.rig, kNoRecord, atRest(), kNow));
  has_finer = finer.link != kNoLink;
  return errorOf(at, finer, leaf);
}

Offer offerCluster(QueryRay ray, Visit at, uint slot) {
  const Cluster cluster = loadCluster(slot);
  bool has_finer;
  if (clusterError(at, cluster, has_finer) > ray.max_error && has_finer) return Offer(kMiss, 0U);
  vec3 center;
  vec3 half_size;
  boundCluster(cluster, slot, at.pose, center, half_size);
  return Offer(enterBox(rayFromGrid(ray, forCluster(at.instance, cluster, slot)), center, half_size),
               makeStop(kClusterStop, slot));
}

bool isSolid(Visit at, OpenCluster cluster, uint triangle, uvec3 corners, vec3 weights) {
  if ((kFeatures & kCutoutsFeature) == 0U || !hasCutouts(cluster.record)) return true;
  const Attributes streams = openAttributes(cluster, true);
  vec4 uvs = vec4(0.0);
  float alpha = 0.0;
  for (uint i = 0U; i < 3U; ++i) {
    const Vertex vertex = decodeVertex(streams, corners[i]);
    uvs += vertex.uvs * weights[i];
    alpha += vertex.color.a * weights[i];
  }
  const uint material = at.mesh.first_material + rangeMaterial(findRange(cluster, triangle));
  return opacityAt(material, Uvs(uvs, vec4(0.0), vec4(0.0)), alpha) != kClear;
}

void meetCluster(QueryRay ray, Visit at, uint slot, inout Found found) {
  const OpenCluster cluster = openCluster(slot);
  const Deformer deformer = openDeformer(cluster, at.pose);
  const Affine ray_from_grid = rayFromGrid(ray, forCluster(at.instance, cluster.record, slot));
  for (uint i = gl_LocalInvocationIndex; i < vertexCount(cluster.record); i += kLanes) {
    vertices[i] = apply(ray_from_grid, posedPosition(deformer, cluster, i));
  }
  barrier();
  for (uint i = gl_LocalInvocationIndex; i < triangleCount(cluster.record); i += kLanes) {
    const uvec3 corners = decodeTriangle(cluster, i);
    const vec4 met = meetTriangle(mat3(vertices[corners.x], vertices[corners.y], vertices[corners.z]));
    if (met.w < min(found.range, kMiss) && met.w <= nearestHit() && isSolid(at, cluster, i, corners, met.xyz)) {
      found = Found(met.w, at.walker, slot, i);
      atomicMin(nearest_hit, floatBitsToUint(abs(met.w)));
    }
  }
}

// Returns the new height of the stack.
uint push(uint height, Offer offer) {
  const bool wanted = offer.range < kMiss && offer.range <= nearestHit();
  const uint bits = floatBitsToUint(abs(offer.range));
  const uint own = wanted ? atomicAdd(offer_count, 1U) : 0U;
  if (wanted) offered[own] = bits;
  barrier();
  const uint count = offer_count;
  uint rank = 0U;
  for (uint i = 0U; i < count; ++i) rank += uint(offered[i] > bits || (offered[i] == bits && i < own));
  if (wanted) stack[height + rank] = uvec2(bits, offer.stop);
  barrier();
  if (gl_LocalInvocationIndex == 0U) offer_count = 0U;
  return height + count;
}

Found walk(QueryRay ray, float priority) {
  const uint lane = gl_LocalInvocationIndex;
  Found found = Found(kMiss, 0U, 0U, 0U);
  Visit at;
  at.walker = ~0U;
  for (uint height = 1U; height > 0U;) {
    barrier();
    while (height > 1U && stack[height - 1U].x > nearest_hit) --height;
    const uint stop = stack[--height].y;
    const uint kind = stack[height].x > nearest_hit ? ~0U : stop >> kStopShift;
    const uint number = bitField(stop, 0U, kStopShift);
    barrier();

    Offer offer = Offer(kMiss, 0U);
    if (kind == kRunStop) offer = offerBox(ray, number >> kRowShift, bitField(number, 0U, kRowShift) + lane);
    if (kind == kInstanceStop) {
      at = visit(instanceOf(number) | (number >= kStumpStop ? kStump : 0U));
      // Its stump waits under all else of it.
      if (number < kStumpStop && hasStump(number)) {
        if (lane == 0U) stack[height].y = stop | kStumpStop;
        ++height;
      }
    }
    if (kind == kInstanceStop || kind == kNodeStop) {
      const uint link = loadNode(kind == kInstanceStop ? at.mesh.root : number).link;
      const bool exists = lane < linkCount(link);
      if (!linksToClusters(link)) {
        offer = offerNode(ray, at, exists, linkFirst(link) + lane, priority);
      } else if (exists) {
        offer = offerCluster(ray, at, linkFirst(link) + lane);
      }
    }
    if (kind == kClusterStop) meetCluster(ray, at, number, found);
    height = push(height, offer);
  }
  return found;
}

QueryHit describe(QueryRay ray, Found found, out Visit at, out uint finer_leaf) {
  at = visit(found.walker);
  const OpenCluster cluster = openCluster(found.slot);
  const Deformer deformer = openDeformer(cluster, at.pose);
  const Instance placed = forCluster(at.instance, cluster.record, found.slot);
  const uvec3 corners = decodeTriangle(cluster, found.triangle);
  mat3 posed;
  mat3 seen;
  [[dont_unroll]] for (uint i = 0U; i < 3U; ++i) {
    posed[i] = posedPosition(deformer, cluster, corners[i]);
    seen[i] = apply(rayFromGrid(ray, placed), posed[i]);
  }
  const vec3 weights = meetTriangle(seen).xyz;
  const uint corner =
      weights.x >= max(weights.y, weights.z) ? corners.x : (weights.y > weights.z ? corners.y : corners.z);
  const vec3 normal = carryNormal(rowsOf(placed), cross(posed[1] - posed[0], posed[2] - posed[0]));

  bool has_finer;
  const float error = clusterError(at, cluster.record, has_finer);
  const float stretch = at.pose.rig != kNoRig ? loadRigBounds(at.pose.rig).stretch : 1.0;
  finer_leaf = groupSlot(at.mesh.root, cluster.record.refined);
  return QueryHit(dot(normal, ray.direction) > 0.0 ? -normal : normal, found.range, instanceOf(found.walker) + 1U,
                  rangeMaterial(findRange(cluster, found.triangle)), heaviestBone(cluster, corner),
                  max(error, kGridError * stretch * placed.scale) + 1.0e-6 * found.range, uvec3(0U),
                  uint(error > ray.max_error));
}

void main() {
  const uint index = gl_WorkGroupID.x + gl_WorkGroupID.y * gl_NumWorkGroups.x;
  if (index >= view.queries.ray_count) return;
  const QueryRay ray = QueryRays(view.queries.rays).at[index];
  if (gl_LocalInvocationIndex == 0U) {
    stack[0] = uvec2(0U, makeStop(kRunStop, view.queries.top_row << kRowShift));
    offer_count = 0U;
    nearest_hit = floatBitsToUint(ray.range);
    nearest_gap = ~0U;
    writer = kLanes;
  }

  const Found found = walk(ray, priorityOf(ray, index));
  if (found.range < kMiss && found.range == nearestHit()) atomicMin(writer, gl_LocalInvocationIndex);
  barrier();
  if (gl_LocalInvocationIndex != writer % kLanes) return;

  QueryHit hit = QueryHit(vec3(0.0), 0.0, 0U, 0U, kNoBone, 0.0, uvec3(0U), 0U);
  if (writer < kLanes) {
    Visit at;
    uint finer_leaf;
    hit = describe(ray, found, at, finer_leaf);
    // A stand-in may bulge out of the box of the group that it stands for, so it asks for that itself.
    requestGroup(hit.coarse != 0U, at.mesh, finer_leaf, priorityOf(ray, index), false);
  }
  if (nearest_gap <= nearest_hit) hit.coarse = 1U;
  QueryHits hits = QueryHits(view.queries.hits);
  hits.at[index] = hit;
}
