// Where a cap on triangles keeps those that it lists, and the clusters that spill past it; see layout/work.h.
#ifndef MYRIAD_TRIANGLE_LISTS_GLSL
#define MYRIAD_TRIANGLE_LISTS_GLSL

#include "render/shaders/visibility.glsl"

// Of this phase's `place`th triangle. The late phase carries on from the early. The cap leaves room for them all.
uint listedIndex(uint list, uint place) {
  if (pass.phase == kLate) place += queueWidth(listQueue(kEarly, list)) / 3U;
  place = keptBelow(place, draw.list_capacity);
  return list == kSolidList ? place : draw.list_capacity - 1U - place;
}

// The cluster's place in the visible lists, and the triangle's in the cluster, for a vertex of a draw of `pass.list`.
uvec2 findListed(uint vertex) {
  const uvec2 id = uvec2(Words(draw.triangle_list).at[listedIndex(pass.list, vertex / 3U)], 0U);
  return uvec2(visibleOf(id), triangleOf(id));
}

// A ref is an impostor or spills, never both, so the places of spilled clusters fill that list from its other end.
uint spilledIndex(uint place) { return draw.capacity - 1U - place; }

#endif
