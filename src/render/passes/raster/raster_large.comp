// Draws one list of large triangles, with a team of threads for each piece. With cutouts among its features, it is
// theirs.
#version 460

#include "render/passes/raster/large_triangles.glsl"

layout(local_size_x = kLargeTriangleThreads) in;

void main() {
  LargeLists lists = openLargeLists(kMayCutOut);
  const uint count = min(queueCount(largeTriangleQueue(pass.phase, kMayCutOut)), roomForLarge());
  if (count == 0U) return;
  const uint pieces = lists.ends.at[lists.first + count - 1U];
  for (uint piece = gl_WorkGroupID.y * kTeamsPerWorkgroup + gl_LocalInvocationIndex / kTeam; piece < pieces;
       piece += gl_NumWorkGroups.y * kTeamsPerWorkgroup) {
    drawListedPiece(lists, kMayCutOut, count, keptBelow(piece, pieces));
  }
}
