// The part of a cluster that skins and morphs it. If it has kAttributeDeformation, this block lies where its
// attributes would start, and they follow it:
//
//   a word of counts, and a word for the length of the whole block
//   its bones: 16 bits each, as indices of its mesh's bones, padded to a word
//   its targets: a word each, in rising order, for those that move any of its vertices
//   its influences: for each vertex, the heaviest one's place among those bones, then a place and a weight for each
//     other, padded to a word at the end
//   for each target: a stream of changes of position in grid steps, then one of changes of the unit normal in steps of
//     1 / kNormalSteps. Each has three channels, laid out as an attribute's are.
//
// Clusters that share a vertex list its influences in the same order, so it is skinned to the same bits in all.
#ifndef MYRIAD_LAYOUT_DEFORMATION_H
#define MYRIAD_LAYOUT_DEFORMATION_H

#include "layout/geometry.h"

MYR_LAYOUT_BEGIN

MYR_CONST uint kMaxInfluences = 8U;
MYR_CONST uint kMaxBones = 65535U;  // of a mesh
MYR_CONST uint kMaxMorphTargets = 4095U;

// A vertex's weights add up to kWholeWeight, so the heaviest is not stored. Those that it lacks are 0, and come last.
MYR_CONST uint kWeightBits = 12U;
MYR_CONST uint kWholeWeight = 1U << kWeightBits;

// The word of counts. Bones : 12, influences a vertex : 4, targets : 12. Without a skin, the first two are 0.
MYR_FUNCTION uint boneCount(uint counts) { return bitField(counts, 0U, 12U); }
MYR_FUNCTION uint influenceCount(uint counts) { return bitField(counts, 12U, 4U); }
MYR_FUNCTION uint targetCount(uint counts) { return bitField(counts, 16U, 12U); }

// A target's word. Its index in the mesh : 12, words from the start of the block to its streams : 20.
MYR_FUNCTION uint targetIndex(uint word) { return bitField(word, 0U, 12U); }
MYR_FUNCTION uint targetOffset(uint word) { return bitField(word, 12U, 20U); }

// Words from the start of the block.
MYR_CONST uint kBonesOffset = 2U;
MYR_FUNCTION uint targetsOffset(uint counts) { return kBonesOffset + ((boneCount(counts) + 1U) / 2U); }
MYR_FUNCTION uint influencesOffset(uint counts) { return targetsOffset(counts) + targetCount(counts); }

// `place_bits` is the fewest that hold the count of bones less one: none, if there is one bone.
MYR_FUNCTION uint influenceBits(uint counts, uint place_bits) {
  return influenceCount(counts) == 0U ? 0U : (influenceCount(counts) * (place_bits + kWeightBits)) - kWeightBits;
}

MYR_LAYOUT_END
#endif
