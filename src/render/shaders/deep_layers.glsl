// What both tiers do alike with blended fragments; see layout/layers.h. A layer is a name and a key, as a node has
// them.
#ifndef MYRIAD_DEEP_LAYERS_GLSL
#define MYRIAD_DEEP_LAYERS_GLSL

#include "render/shaders/samples.glsl"
#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430) buffer AllDeepCounts { DeepCounts all; };
layout(buffer_reference, std430, buffer_reference_align = 8) buffer DeepLists { DeepList at[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer DeepNodes { DeepNode at[]; };

uint coverageBits() { return draw.samples > 1U ? allSamples() : 0U; }

// `coverage` has a bit for each sample. Greater keys are nearer, and none is 0.
uvec2 makeLayer(uint id, float depth, uint coverage) {
  const uint bits = depth > 0.0 ? floatBitsToUint(depth) : 1U;
  return uvec2(id + 1U, (bits & ~coverageBits()) | (coverage & coverageBits()));
}

// As the visibility buffer would have it. The depth errs toward the eye, so that a decal stays on its surface.
uvec2 pixelOfLayer(uvec2 layer) { return uvec2(layer.x - 1U, layer.y | coverageBits()); }
uint coverageOf(uvec2 layer) { return layer.y | ~coverageBits(); }

uint deepLevelOf(uvec2 position) { return uint(findLSB(position.x | position.y | (1U << (kDeepLevels - 1U)))); }

// Nothing reads a list until all fragments are in, so a node may be linked before it is filled.
void addDeepLayer(uvec2 position, uvec2 layer) {
  AllDeepCounts counts = AllDeepCounts(draw.deep_counts);
  DeepLists lists = DeepLists(draw.deep_lists);
  DeepNodes nodes = DeepNodes(draw.deep_nodes);
  const uint level = deepLevelOf(position);
  const uint place = atomicAdd(counts.all.nodes[level], 1U);
  if (place == 0U) atomicMax(counts.all.workgroups[2], draw.view_count);
  atomicAdd(lists.at[pixelIndex(position)].count, 1U);
  if (place >= draw.deep_capacity) return;
  const uint node = 1U + level * draw.deep_capacity + place;
  nodes.at[node] = DeepNode(layer.x, layer.y, atomicExchange(lists.at[pixelIndex(position)].first, node));
}

#endif
