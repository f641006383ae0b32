// Keeps close layers in their order at every level of detail. Each side of a vertex has a **rank**, and is drawn at the
// depth of a surface that is lifted toward the viewer by that rank, or sunk if it is negative. Its place on the screen
// stays, so a bias opens no crack.
//
// A rank of 1 lifts a cluster by its own error, so that it is nowhere behind its source, and each further rank by the
// error that the view allows, which bounds that of any other layer. So two layers whose ranks differ by two keep their
// order, whatever level each is drawn at.
//
// A cluster that has a bias has this block after its material ranges:
//
//   a DepthBias
//   a byte for each vertex, padded to a word: the rank of its front : 4, and of its back : 4, both signed
#ifndef MYRIAD_LAYOUT_DEPTH_BIAS_H
#define MYRIAD_LAYOUT_DEPTH_BIAS_H

#include "layout/portable.h"

MYR_LAYOUT_BEGIN

struct DepthBias {
  float excess;  // grid steps: its error, less the room that it has to stray in
};

// Seen at a lesser cosine than this, a surface is biased no further along the ray.
MYR_CONST float kLeastBiasCosine = 0.1F;
// In allowed errors, along the ray: the nearest that a bias brings anything.
MYR_CONST float kMostLift = 4.0F / kLeastBiasCosine;

MYR_FUNCTION uint depthBiasWords(uint vertex_count) { return 1U + ((vertex_count + 3U) / 4U); }

MYR_LAYOUT_END
#endif
