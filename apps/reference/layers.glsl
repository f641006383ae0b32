// Every blended fragment of a sample, in a linked list; see ReferenceLayers. ACCESS is their memory qualifier.

struct Layer {
  uvec2 color;  // four halves: its light, and its alpha, which is negated if it is unlit
  uvec2 glass;  // four halves: what it transmits, and 1 for the front of a volume, -1 for its back, or else 0
  float depth;
  uint next;  // plus one; 0 for none
};

layout(set = 0, binding = 7, std430) ACCESS buffer Lists {
  uint layer_count;  // with those that did not fit
  uint heads[];      // for each sample; there are none if nothing blends
};
layout(set = 0, binding = 8, std430) ACCESS buffer Layers { Layer layers[]; };
