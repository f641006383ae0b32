// The renderer knows the revision of a host's module, and what it does, by the ids of these constants. They are never
// set. Each stage adds kHostMarks to something, only so that optimisers keep them.
#ifndef MYRIAD_HOST_MARKS_GLSL
#define MYRIAD_HOST_MARKS_GLSL

#include "layout/work.h"

layout(constant_id = kShaderRevision) const uint kOfRevision = 0U;
#ifdef MYR_CUTS_OUT
layout(constant_id = kCutsOutMark) const uint kOfCuts = 0U;
#else
const uint kOfCuts = 0U;
#endif
#ifdef MYR_MOVES_VERTICES
layout(constant_id = kMovesVerticesMark) const uint kOfMoves = 0U;
#else
const uint kOfMoves = 0U;
#endif
const uint kHostMarks = kOfRevision + kOfCuts + kOfMoves;

#if defined(MYR_CUTS_OUT) || defined(MYR_MOVES_VERTICES)
const bool kIsShaping = true;
#else
const bool kIsShaping = false;
#endif

#endif
