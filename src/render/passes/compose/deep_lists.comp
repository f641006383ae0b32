// A thread for each pixel: sorts its deep layers from the nearest; or, once they are blended, empties their list. It
// runs only where a level ran out of nodes, so that pixels read each other's lists.
#version 460

#include "render/passes/compose/sort_layers.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  DeepLists lists = DeepLists(draw.deep_lists);
  const DeepList list = lists.at[pixelIndex(position)];
  if (list.count == 0U) return;
  lists.at[pixelIndex(position)] =
      pass.step == kSortingStep ? DeepList(sorted(list.first), list.count) : DeepList(kNoNode, 0U);
}
