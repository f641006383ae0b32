// Poses a cluster's vertices, on its mesh's grid. Positions are `precise`, and terms with no weight add
// nothing, so a vertex comes out the same in every cluster that has it.
#ifndef MYRIAD_DEFORMATION_GLSL
#define MYRIAD_DEFORMATION_GLSL

#include "layout/deformation.h"
#include "layout/rays.h"
#include "render/poses/poses.glsl"
#include "render/shaders/vertices.glsl"

struct Deformer {
  Pose pose;
  uint word;    // of its block
  uint counts;  // 0 unless it has a rig or has lost pieces
};

// Only a mesh whose clusters all have a block can have either.
Deformer openDeformer(OpenCluster cluster, Pose pose) {
  const uint word = cluster.word + cluster.streams.attributes;
  return Deformer(pose, word, pose.rig != kNoRig || pose.pieces != kNoRecord ? loadWord(word) : 0U);
}

// Without a skin, it is the rig's one bone.
uint boneNumber(Deformer deformer, uint place) {
  place = keptBelow(place, boneCount(deformer.counts));
  const uint pair = boneCount(deformer.counts) == 0U ? 0U : loadWord(deformer.word + kBonesOffset + place / 2U);
  return bitField(pair, 16U * (place % 2U), 16U);
}

Affine boneAt(Deformer deformer, uint place) { return loadBone(deformer.pose, boneNumber(deformer, place)); }

uint placeBits(Deformer deformer) { return uint(findMSB(max(boneCount(deformer.counts), 1U) - 1U) + 1); }

uint heaviestPlace(Deformer deformer, uint vertex) {
  const uint bits = placeBits(deformer);
  const uint word = deformer.word + influencesOffset(deformer.counts);
  return bits == 0U ? 0U : readBits(word, vertex * influenceBits(deformer.counts, bits), bits);
}

// Of the mesh, whatever its pose.
uint heaviestBone(OpenCluster cluster, uint vertex) {
  if ((attributeMask(cluster.record) & kAttributeDeformation) == 0U) return kNoBone;
  const uint word = cluster.word + cluster.streams.attributes;
  const Deformer deformer = Deformer(Pose(kNoRig, kNoRecord, atRest(), kNow, kNoDisplacement), word, loadWord(word));
  return boneCount(deformer.counts) == 0U ? kNoBone : boneNumber(deformer, heaviestPlace(deformer, vertex));
}

void addBone(inout Affine sum, Affine bone, uint weight) {
  const vec4 share = vec4(float(weight) * (1.0 / float(kWholeWeight)));
  precise Affine total =
      Affine(fma(bone.row_x, share, sum.row_x), fma(bone.row_y, share, sum.row_y), fma(bone.row_z, share, sum.row_z));
  sum = total;
}

// The sums over a vertex's bones.
struct Blend {
  Affine linear;
  DualBone dual;
  uint dual_weight;
  vec4 side;  // the real part of the heaviest dual bone; zero until there is one
};

void addInfluence(inout Blend blend, Deformer deformer, uint place, uint weight) {
  const uint number = boneNumber(deformer, place);
  if (hasAny(kSceneFeatures, kSceneDualBones) && number < dualCount(deformer.pose)) {
    const DualBone bone = loadDualBone(deformer.pose, number);
    if (blend.side == vec4(0.0)) blend.side = bone.real;
    precise vec4 products = bone.real * blend.side;
    precise float cosine = products.x + products.y + products.z + products.w;
    const vec4 share = vec4(float(weight) * ((cosine < 0.0 ? -1.0 : 1.0) / float(kWholeWeight)));
    precise vec4 real = fma(bone.real, share, blend.dual.real);
    precise vec4 dual = fma(bone.dual, share, blend.dual.dual);
    addBone(blend.dual.stretch, bone.stretch, weight);
    blend.dual.real = real;
    blend.dual.dual = dual;
    blend.dual_weight += weight;
  } else {
    addBone(blend.linear, loadBone(deformer.pose, number), weight);
  }
}

Affine blendBones(Deformer deformer, uint vertex) {
  const uint place_bits = placeBits(deformer);
  const uint word = deformer.word + influencesOffset(deformer.counts);
  uint bit = vertex * influenceBits(deformer.counts, place_bits) + place_bits;

  const Affine zero = Affine(vec4(0.0), vec4(0.0), vec4(0.0));
  Blend blend = Blend(zero, DualBone(zero, vec4(0.0), vec4(0.0)), 0U, vec4(0.0));
  if (hasAny(kSceneFeatures, kSceneDualBones)) {
    const uint heaviest = boneNumber(deformer, heaviestPlace(deformer, vertex));
    if (heaviest < dualCount(deformer.pose)) blend.side = loadDualBone(deformer.pose, heaviest).real;
  }
  uint left = kWholeWeight;
  for (uint i = 1U; i < influenceCount(deformer.counts); ++i, bit += place_bits + kWeightBits) {
    const uint influence = readBits(word, bit, place_bits + kWeightBits);
    if (influence >> place_bits == 0U) break;
    addInfluence(blend, deformer, bitField(influence, 0U, place_bits), influence >> place_bits);
    left -= influence >> place_bits;
  }
  addInfluence(blend, deformer, heaviestPlace(deformer, vertex), left);
  if (hasAny(kSceneFeatures, kSceneDualBones) && blend.dual_weight > 0U) {
    addBone(blend.linear, toAffine(blend.dual, float(blend.dual_weight) / float(kWholeWeight)), kWholeWeight);
  }
  return blend.linear;
}

// A change may be wider than decodeChannels reads at once.
vec3 decodeChange(Attribute stream, uint vertex) {
  const uint bit = vertex * strideOf(stream);
  const uvec3 fields =
      uvec3(readBits(stream.word, bit, stream.bits.x), readBits(stream.word, bit + stream.bits.x, stream.bits.y),
            readBits(stream.word, bit + stream.bits.x + stream.bits.y, stream.bits.z));
  return vec3(stream.base.xyz + ivec3(fields));
}

// The loop is tested at its end and has no other way out, for the reason that loops.glsl gives.
void morph(Deformer deformer, OpenCluster cluster, uint vertex, inout vec3 position, inout vec3 normal) {
  if (targetCount(deformer.counts) > 0U && Rigs(scene.rigs).at[deformer.pose.rig].target_count > 0U) {
    const uint first_weight = Rigs(scene.rigs).at[deformer.pose.rig].first_weight;
    uint i = 0U;
    do {
      const uint target = loadWord(deformer.word + targetsOffset(deformer.counts) + i);
      const float weight = uintBitsToFloat(Words(rigsOf(deformer.pose)).at[first_weight + targetIndex(target)]);
      if (weight != 0.0) {
        uint word = deformer.word + targetOffset(target);
        precise vec3 moved =
            fma(decodeChange(openAttribute(vertexCount(cluster.record), word, 3U), vertex), vec3(weight), position);
        position = moved;
        normal += decodeChange(openAttribute(vertexCount(cluster.record), word, 3U), vertex) * (weight / kNormalSteps);
      }
    } while (++i < targetCount(deformer.counts));
  }
}

void turnVertex(Affine bone, inout Vertex vertex) {
  mat3 rows = rowsOf(bone);
  rows *= inversesqrt(max(dot(rows[0], rows[0]) + dot(rows[1], rows[1]), 1.0e-36));
  const vec3 tangent = vertex.tangent.xyz * rows;
  vertex.tangent.w *= determinant(rows) < 0.0 ? -1.0 : 1.0;
  vertex.normal = carryNormal(rows, vertex.normal);
  vertex.tangent.xyz = tangent * inversesqrt(max(dot(tangent, tangent), 1.0e-30));
}

// Returns the vertex's position, which starts as `position`. It is quicker for a bare vertex.
vec3 poseVertex(Deformer deformer, OpenCluster cluster, uint index, vec3 position, inout Vertex vertex) {
  const Pose pose = deformer.pose;
  const bool has_normal = vertex.normal != vec3(0.0);
  displace(pose.displacement, position, vertex.normal, vertex.tangent.xyz);
  // All of a hidden piece goes to one point, so its triangles have no area.
  if (pose.pieces != kNoRecord && isHiddenPiece(pose.pieces, boneNumber(deformer, heaviestPlace(deformer, index)))) {
    position = vec3(cluster.record.origin);
  }
  if (pose.sway.height != 0.0) {
    if (has_normal) {
      vertex.normal = swayDirection(pose.sway, position, vertex.normal);
      vertex.tangent.xyz = swayDirection(pose.sway, position, vertex.tangent.xyz);
    }
    position = swayPoint(pose.sway, position);
  }
  if (pose.rig != kNoRig) {
    morph(deformer, cluster, index, position, vertex.normal);
    const Affine bone = blendBones(deformer, index);
    if (has_normal) turnVertex(bone, vertex);
    position = apply(bone, position);
  }
  return position;
}

vec3 posedPosition(Deformer deformer, OpenCluster cluster, uint index) {
  Vertex unused = bareVertex();
  return poseVertex(deformer, cluster, index, decodePosition(cluster, index), unused);
}

// With more bones than this, a cluster is most of its mesh.
const uint kMostBonesToBound = 12U;

// How far dual quaternions can take a cluster's vertices outside the boxes of its bones. Dual bones come first.
float clusterBulge(Deformer deformer, vec3 center, vec3 half_size) {
  const Pose pose = deformer.pose;
  const uint first = boneNumber(deformer, 0U);
  Spread spread = kNoSpread;
  for (uint place = 1U; place < min(boneCount(deformer.counts), kMostBonesToBound); ++place) {
    const uint other = boneNumber(deformer, place);
    if (other < dualCount(pose)) {
      widen(spread, loadBone(pose, first), loadDualBone(pose, first), loadBone(pose, other), loadDualBone(pose, other),
            center, half_size);
    }
  }
  // Any of them may be a vertex's heaviest, and two are at most twice as far from each other as from the first.
  spread.cosine = max(2.0 * spread.cosine * spread.cosine - 1.0, 0.0);
  return bulgeOf(spread);
}

// Around the skinned cluster: its box as each of its bones would take it, cut down to the instance's.
Box skinnedBox(Deformer deformer, vec3 center, vec3 half_size) {
  const RigBounds bounds = loadRigBounds(deformer.pose.rig);
  const Box whole = Box(bounds.center - bounds.half_size, bounds.center + bounds.half_size);
  const uint bones = max(boneCount(deformer.counts), 1U);
  if (targetCount(deformer.counts) > 0U) half_size += bounds.morph_reach;
  Box box = bones > kMostBonesToBound ? whole : kEmptyBox;
  for (uint place = 0U; bones <= kMostBonesToBound && place < bones; ++place) {
    box = join(box, apply(boneAt(deformer, place), center, half_size));
  }
  const float bulge = dualCount(deformer.pose) > 0U ? clusterBulge(deformer, center, half_size) : 0.0;
  return Box(max(box.least - bulge, whole.least), min(box.most + bulge, whole.most));
}

bool showsAnyPiece(Deformer deformer) {
  bool shows = false;
  for (uint place = 0U; place < boneCount(deformer.counts) && !shows; ++place) {
    shows = !isHiddenPiece(deformer.pose.pieces, boneNumber(deformer, place));
  }
  return shows;
}

// Around the posed cluster, with a negative size if none of it shows.
void boundCluster(Cluster cluster, uint slot, Pose pose, out vec3 center, out vec3 half_size) {
  half_size = 0.5 * vec3(cluster.size);
  center = vec3(cluster.origin) + half_size;
  if (pose.rig != kNoRig)
    unpackBox(skinnedBox(openDeformer(openCluster(slot), pose), center, half_size), center, half_size);
  if (pose.pieces != kNoRecord && !showsAnyPiece(openDeformer(openCluster(slot), pose))) half_size = vec3(-1.0);
  if (pose.displacement.reach > 0.0) half_size = withReach(half_size, pose);
  if (pose.sway.height != 0.0) unpackBox(swayBox(pose.sway, center, half_size), center, half_size);
}

#endif
