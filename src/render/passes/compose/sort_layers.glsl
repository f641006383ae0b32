// Sorts a list of deep layers from the nearest.
#ifndef MYRIAD_SORT_LAYERS_GLSL
#define MYRIAD_SORT_LAYERS_GLSL

#include "render/shaders/deep_layers.glsl"

// Of two sorted lists.
uint merge(uint first, uint second) {
  DeepNodes nodes = DeepNodes(draw.deep_nodes);
  uint head = kNoNode;
  uint last = kNoNode;
  while (first != kNoNode && second != kNoNode) {
    const DeepNode a = nodes.at[first];
    const DeepNode b = nodes.at[second];
    const bool takes_first = a.key > b.key || (a.key == b.key && a.name > b.name);
    const uint taken = takes_first ? first : second;
    if (last == kNoNode) head = taken;
    if (last != kNoNode) nodes.at[last].next = taken;
    last = taken;
    first = takes_first ? a.next : first;
    second = takes_first ? second : b.next;
  }
  if (last == kNoNode) return max(first, second);
  nodes.at[last].next = max(first, second);
  return head;
}

// A merge sort from the bottom up. Each run is empty, or twice as long as the one before; the last takes any length.
// It leaves out the nodes under `least_key`.
uint sorted(uint node, uint least_key) {
  DeepNodes nodes = DeepNodes(draw.deep_nodes);
  const uint kRuns = 10U;
  uint runs[kRuns];
  for (uint i = 0U; i < kRuns; ++i) runs[i] = kNoNode;
  while (node != kNoNode) {
    uint run = node;
    node = nodes.at[run].next;
    if (nodes.at[run].key < least_key) continue;
    nodes.at[run].next = kNoNode;
    uint i = 0U;
    for (; i + 1U < kRuns && runs[i] != kNoNode; ++i) {
      run = merge(runs[i], run);
      runs[i] = kNoNode;
    }
    runs[i] = merge(runs[i], run);
  }
  for (uint i = 0U; i < kRuns; ++i) node = merge(runs[i], node);
  return node;
}

#endif
