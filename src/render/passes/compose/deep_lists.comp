// A thread for each blended pixel: sorts its deep layers from the nearest; or, once they are blended, empties their
// list. It runs only where a level ran out of nodes, so that pixels read each other's lists.
#version 460

#include "render/passes/compose/sort_layers.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void visitList(uvec2 position) {
  if (any(greaterThanEqual(position, draw.size))) return;
  DeepLists lists = DeepLists(draw.deep_lists);
  const DeepList list = lists.at[pixelIndex(position)];
  if (list.count == 0U) return;
  lists.at[pixelIndex(position)] =
      pass.step == kSortingStep ? DeepList(sorted(list.first, 0U), list.count) : DeepList(kNoNode, 0U);
}

void main() {
  for (uint i = gl_WorkGroupID.y; i < blendedTileCount(); i += gl_NumWorkGroups.y)
    visitList(enterBlendedTile(i) + gl_LocalInvocationID.xy);
}
