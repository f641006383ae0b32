// Geometry as it lies in the GPU's pool. docs/format.md specifies the same records as they lie in a file.
//
// The pool is an array of 48-byte slots. Every record below fills one slot, so one index addresses any of them.
// Lengths are in steps of the mesh's position grid.
#ifndef MYRIAD_LAYOUT_GEOMETRY_H
#define MYRIAD_LAYOUT_GEOMETRY_H

#include "layout/depth_bias.h"
#include "layout/portable.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kSlotWords = 12U;
MYR_CONST uint kSlotBytes = 4U * kSlotWords;
MYR_CONST uint kMaxSlots = 1U << 26U;

MYR_CONST uint kTriangleBits = 7U;
MYR_CONST uint kMaxClusterTriangles = 1U << kTriangleBits;
MYR_CONST uint kMaxClusterVertices = 256U;
MYR_CONST uint kMaxChildren = 32U;  // of a node, and clusters of a group
MYR_CONST uint kMaxTreeDepth = 8U;  // steps from a root down to its furthest group
MYR_CONST uint kMaxLevels = 64U;
MYR_CONST uint kNoGroup = 0xFFFFFFFFU;
MYR_CONST float kInfiniteError = 1.0e30F;

MYR_FUNCTION uint bitField(uint word, uint first, uint count) { return (word >> first) & ((1U << count) - 1U); }
MYR_FUNCTION uint wordsForBits(uint bits) { return (bits + 31U) / 32U; }

// A link names a run of slots: a node's children, or a group's clusters. A group that is not resident has none.
MYR_CONST uint kNoLink = 0U;
MYR_FUNCTION uint makeLink(uint first, uint count, bool to_clusters) {
  return (first << 6U) | (to_clusters ? 32U : 0U) | (count - 1U);
}
MYR_FUNCTION uint linkFirst(uint link) { return link >> 6U; }
MYR_FUNCTION uint linkCount(uint link) { return bitField(link, 0U, 5U) + 1U; }
MYR_FUNCTION bool linksToClusters(uint link) { return bitField(link, 5U, 1U) != 0U; }

// A node of a mesh's tree. The root comes first, then a leaf for each group, then the other nodes.
struct Node {
  vec3 center;  // of the box around every cluster below
  float error;  // the largest error of any group below, once that group is simplified
  vec3 half_size;
  uint link;
  vec4 sphere;  // where that error can lie: centre and radius
};

MYR_FUNCTION uint groupSlot(uint root, uint group) { return root + 1U + group; }

MYR_CONST uint kMeshLifts = 1U;       // a depth bias brings some of it nearer
MYR_CONST uint kMeshMayBlend = 2U;    // its asset has a blended material
MYR_CONST uint kMeshHasProxies = 4U;  // its coarsest levels have no insides

// The pool starts with a table of these, from slot 1.
struct Mesh {
  uint serial;          // of the asset that it belongs to; 0 in an unused entry
  uint root;            // slot
  uint first_material;  // slot
  uint first_priority;  // word; one for each group, to gather this frame's requests for it
  uint group_count;
  uint tail_groups;  // how many of the first groups form a chain, with one cluster each
  uint first_frame;  // slot; one for each group if it comes from a page source, or else 0
  uint levels;
  uint coarse_link;  // that of the first node below its root, which leads to its coarsest groups; or kNoLink
  float fine_error;  // the largest of all other groups
  uint traits;
  uint
      first_min_error;  // word; one for each node, as streaming/min_errors.h has them; 0 if it comes from a page source
};

// A mesh from a page source has no one grid. Each of its leaves and clusters has one of these instead.
struct Frame {
  vec3 origin;  // in the mesh
  float step;
  vec3 origin_rest;      // what that float leaves out
  uint exact_positions;  // of a cluster: words from here to its vertices, each split like the origin
  uvec4 unused;
};

// A group that a view drew or would have drawn.
struct Request {
  uint leaf;       // slot
  float priority;  // how many times the allowed error it would be to do without; negative if it was only prefetched
};

// A page is one of these for each cluster of a group, then their streams.
struct Cluster {
  ivec3 origin;    // the least position, rounded down
  uint refined;    // the group that was simplified to make this cluster; kNoGroup at full detail
  uvec3 size;      // the greatest, rounded up, less that; its bit widths are those of a position's whole part
  uint counts;     // vertices - 1 : 8, triangles - 1 : 7, delta bits : 4, material ranges - 1 : 7, fraction bits : 5
  uint placement;  // words from this record to its streams : 20, level : 6, slots back to its Frame or 0 : 6
  uint surface;    // first material : 16, attributes : 8; a bit for each of the five questions below; lost normals : 3
  uvec2 bases;     // a byte for each 16 triangles: the highest corner of the triangle before them
};

MYR_FUNCTION uint vertexCount(Cluster cluster) { return bitField(cluster.counts, 0U, 8U) + 1U; }
MYR_FUNCTION uint triangleCount(Cluster cluster) { return bitField(cluster.counts, 8U, 7U) + 1U; }
MYR_FUNCTION uint deltaBits(Cluster cluster) { return bitField(cluster.counts, 15U, 4U); }
MYR_FUNCTION uint rangeCount(Cluster cluster) { return bitField(cluster.counts, 19U, 7U) + 1U; }
// Bits after the point in each field of a position. A cluster that would need more stores three floats instead.
MYR_CONST uint kMostFractionBits = 24U;
MYR_CONST uint kFloatPositions = 31U;
MYR_FUNCTION uint fractionBits(Cluster cluster) { return bitField(cluster.counts, 26U, 5U); }
MYR_FUNCTION bool hasFloatPositions(Cluster cluster) { return fractionBits(cluster) == kFloatPositions; }
MYR_FUNCTION uint streamOffset(Cluster cluster) { return bitField(cluster.placement, 0U, 20U); }
MYR_FUNCTION uint clusterLevel(Cluster cluster) { return bitField(cluster.placement, 20U, 6U); }
MYR_FUNCTION uint frameOffset(Cluster cluster) { return bitField(cluster.placement, 26U, 6U); }
MYR_FUNCTION uint firstMaterial(Cluster cluster) { return bitField(cluster.surface, 0U, 16U); }
MYR_FUNCTION uint attributeMask(Cluster cluster) { return bitField(cluster.surface, 16U, 8U); }
MYR_FUNCTION bool hasOneSided(Cluster cluster) { return bitField(cluster.surface, 24U, 1U) != 0U; }
MYR_FUNCTION bool hasTwoSided(Cluster cluster) { return bitField(cluster.surface, 25U, 1U) != 0U; }

// A cutout's material is masked or blended, so its alpha decides where it is drawn.
MYR_FUNCTION bool hasCutouts(Cluster cluster) { return bitField(cluster.surface, 26U, 1U) != 0U; }
// Some of its vertices lie between the points of the grid.
MYR_FUNCTION bool hasFractions(Cluster cluster) { return bitField(cluster.surface, 27U, 1U) != 0U; }
MYR_FUNCTION bool hasDepthBias(Cluster cluster) { return bitField(cluster.surface, 28U, 1U) != 0U; }

// How far the source's normals typically are from its own, as a distance between unit vectors. It comes in steps, of
// which 0 is none, and each further one is half as much again.
MYR_CONST uint kLostNormalsSteps = 8U;
MYR_FUNCTION uint lostNormalsStep(Cluster cluster) { return bitField(cluster.surface, 29U, 3U); }
MYR_FUNCTION float lostNormalsOf(uint step) {
  return step == 0U ? 0.0F : 0.027F * exp2(0.585F * float(step));  // NOLINT(*-c-style-cast): GLSL too
}

// Where a cluster's streams start, in words from its record.
struct Streams {
  uint steps;       // 2 bits a triangle: how far its highest corner is above that of the triangle before
  uint deltas;      // 2 fields a triangle: how far its other corners are below the highest, less one
  uint positions;   // 3 fields a vertex
  uint ranges;      // a word for each material range, if there are several
  uint depth_bias;  // a block, if it has one
  uint attributes;  // for each attribute: a word a channel, then the channels of each vertex
};

MYR_FUNCTION Streams locateStreams(Cluster cluster, uint position_bits) {
  Streams streams;
  streams.steps = streamOffset(cluster);
  streams.deltas = streams.steps + wordsForBits(2U * triangleCount(cluster));
  streams.positions = streams.deltas + wordsForBits(2U * deltaBits(cluster) * triangleCount(cluster));
  streams.ranges = streams.positions + wordsForBits(position_bits * vertexCount(cluster));
  streams.depth_bias = streams.ranges + (rangeCount(cluster) > 1U ? rangeCount(cluster) : 0U);
  streams.attributes = streams.depth_bias + (hasDepthBias(cluster) ? depthBiasWords(vertexCount(cluster)) : 0U);
  return streams;
}

// A range word. Material : 16, first triangle : 7, two-sided : 1, skirt : 1.
MYR_FUNCTION uint rangeMaterial(uint range) { return bitField(range, 0U, 16U); }
MYR_FUNCTION uint rangeFirstTriangle(uint range) { return bitField(range, 16U, 7U); }
MYR_FUNCTION bool rangeIsTwoSided(uint range) { return bitField(range, 23U, 1U) != 0U; }
// A skirt closes the gap at a simplified open border. It is shaded as the surface that it hangs from.
MYR_FUNCTION bool rangeIsSkirt(uint range) { return bitField(range, 24U, 1U) != 0U; }

// A channel word. Width of its fields : 5, the signed value that they count up from : 27.
MYR_FUNCTION uint channelBits(uint channel) { return bitField(channel, 0U, 5U); }
MYR_FUNCTION int channelBase(uint channel) { return int(channel) >> 5; }  // NOLINT(*-c-style-cast): GLSL too

// Attributes, in the order of their streams. Every cluster has normals.
MYR_CONST uint kAttributeNormal = 1U;        // 2 channels, octahedral
MYR_CONST uint kAttributeColor = 2U;         // 4 channels, sRGB and linear alpha in 0..255
MYR_CONST uint kAttributeUv = 4U;            // 2 channels
MYR_CONST uint kAttributeSecondUv = 8U;      // 2 channels; only with the first
MYR_CONST uint kAttributeTangent = 16U;      // 2 channels: its turn about the normal, and 1 if the bitangent is flipped
MYR_CONST uint kAttributeDeformation = 32U;  // it comes before the others; see deformation.h
MYR_CONST uint kAttributeWideUvs = 64U;      // no stream: the bases of UVs are coarser, and so reach every exponent
MYR_CONST uint kAttributeMoreUvs = 128U;     // a count of sets after the second, then 2 channels for each
MYR_CONST uint kKnownAttributes = 255U;

// A channel of a UV is `steps + (exponent << kUvExponentShift)`, for `steps * 2^(exponent - kUvFractionBits)`. Both
// have a sign. So each material has the precision that its maps need, and a UV far from zero keeps all that its float
// had.
MYR_CONST int kUvExponentShift = 26;
MYR_CONST int kUvFractionBits = 14;
MYR_FUNCTION int uvExponent(int channel) { return (channel + (1 << (kUvExponentShift - 1))) >> kUvExponentShift; }
MYR_FUNCTION int uvSteps(int channel) { return channel - (uvExponent(channel) * (1 << kUvExponentShift)); }
// How far the base in a UV's channel word is shifted left.
MYR_FUNCTION uint uvBaseShift(uint attributes) { return (attributes & kAttributeWideUvs) != 0U ? 4U : 0U; }

MYR_CONST float kNormalSteps = 127.0F;   // from the octahedron's centre to its rim
MYR_CONST float kTangentSteps = 256.0F;  // in a whole turn

// Octahedral mapping, from Meyer et al., "On Floating-Point Normal Vectors" (2010). The result is not of unit length.
MYR_FUNCTION vec3 unfoldNormal(vec2 channels) {
  const vec2 plane = channels / kNormalSteps;
  const float z = 1.0F - max(plane.x, -plane.x) - max(plane.y, -plane.y);
  const float fold = max(-z, 0.0F);
  const vec3 normal = vec3(plane.x + (plane.x < 0.0F ? fold : -fold), plane.y + (plane.y < 0.0F ? fold : -fold), z);
  return normal;
}

// Where a tangent's turn starts from: Duff et al., "Building an Orthonormal Basis, Revisited" (2017). The side is taken
// from the channels, which are whole, so that no rounding can make the CPU and the GPU differ on it.
MYR_FUNCTION vec3 tangentOrigin(vec2 normal_channels, vec3 normal) {
  const float reach = max(normal_channels.x, -normal_channels.x) + max(normal_channels.y, -normal_channels.y);
  const float side = reach <= kNormalSteps ? 1.0F : -1.0F;
  const float scaled = -normal.x / (side + normal.z);
  const vec3 origin = vec3(1.0F + (side * normal.x * scaled), side * normal.y * scaled, -side * normal.x);
  return origin;
}

// `turn` is counter-clockwise, seen from the normal's tip.
MYR_FUNCTION vec3 unfoldTangent(vec2 normal_channels, float turn) {
  const vec3 normal = normalize(unfoldNormal(normal_channels));
  const vec3 origin = tangentOrigin(normal_channels, normal);
  const float angle = turn * (6.2831855F / kTangentSteps);
  return (origin * cos(angle)) + (cross(normal, origin) * sin(angle));
}

MYR_LAYOUT_END
#endif
