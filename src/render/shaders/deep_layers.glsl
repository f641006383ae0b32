// What both tiers do alike with blended fragments; see layout/layers.h. A layer is a name and a key, as a node has
// them.
#ifndef MYRIAD_DEEP_LAYERS_GLSL
#define MYRIAD_DEEP_LAYERS_GLSL

#include "render/shaders/samples.glsl"
#include "render/shaders/screen_tiles.glsl"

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

// In a scene with shaping shaders, each pixel brings two more nodes to its level: room for one shaped layer.
uint firstNodeOf(uint level) {
  const uint for_shaped = sceneHas(kSceneShaping) ? 2U * draw.layer_pixels : 0U;
  return 1U + level * draw.deep_capacity + for_shaped - (for_shaped >> 2U * level);
}

uint capacityOf(uint level) { return firstNodeOf(level + 1U) - firstNodeOf(level); }

// Call it for a pixel's first blended fragment.
void noteBlended(uvec2 position) {
  Tiles marks = Tiles(draw.blended_marks);
  const uint mark = blendedMarkOf(position);
  if (marks.at[mark] != 0U || atomicExchange(marks.at[mark], 1U) != 0U) return;
  AllDeepCounts counts = AllDeepCounts(draw.deep_counts);
  Tiles tiles = Tiles(draw.blended_tiles);
  const uint place = atomicAdd(counts.all.tile_count, 1U);
  if (place < kMaxWorkgroups) {
    atomicMax(counts.all.workgroups[1], place + 1U);
    atomicMax(counts.all.if_shared[1], place + 1U);
  }
  tiles.at[place] = packTile(position / kShadeTile);
}

// Whether a level has run out of nodes, so that pixels read the lists of others.
bool areDeepListsShared() { return AllDeepCounts(draw.deep_counts).all.if_shared[2] != 0U; }

uint blendedTileCount() { return AllDeepCounts(draw.deep_counts).all.tile_count; }

// Selects the view of the `i`th tile that has blended fragments, and returns the corner of that tile.
uvec2 enterBlendedTile(uint i) {
  return enterTile(Tiles(draw.blended_tiles).at[keptBelow(i, blendedTileCount())]) * kShadeTile;
}

// Takes `count` nodes in a row, and returns the first, which is linked in; or kNoNode. Nothing reads a list until all
// fragments are in, so a node may be linked before it is filled.
uint addDeepNodes(uvec2 position, uvec2 layer, uint count) {
  AllDeepCounts counts = AllDeepCounts(draw.deep_counts);
  DeepLists lists = DeepLists(draw.deep_lists);
  DeepNodes nodes = DeepNodes(draw.deep_nodes);
  const uint level = deepLevelOf(position);
  const uint place = atomicAdd(counts.all.nodes[level], count);
  if (place == 0U) atomicMax(counts.all.any, 1U);
  if (atomicAdd(lists.at[pixelIndex(position)].count, 1U) == 0U) noteBlended(position);
  if (place + count > capacityOf(level)) {
    if (place <= capacityOf(level)) atomicMax(counts.all.if_shared[2], 1U);
    return kNoNode;
  }
  const uint node = firstNodeOf(level) + place;
  nodes.at[node] = DeepNode(layer.x, layer.y, atomicExchange(lists.at[pixelIndex(position)].first, node));
  return node;
}

void addDeepLayer(uvec2 position, uvec2 layer) { addDeepNodes(position, layer, 1U); }

// A shaped cluster's layers are all deep ones, and each has this in the node after its own.
struct ShapedPoint {
  vec2 weights;  // of its triangle's second corner and third
  vec3 normal;
  float side;
};

void addDeepLayer(uvec2 position, uvec2 layer, ShapedPoint point) {
  DeepNodes nodes = DeepNodes(draw.deep_nodes);
  const uint node = addDeepNodes(position, layer, 2U);
  if (node == kNoNode) return;
  nodes.at[node + 1U] = DeepNode(packUnorm2x16(point.weights), packSnorm2x16(point.normal.xy),
                                 packSnorm2x16(vec2(point.normal.z, point.side)));
}

ShapedPoint loadShapedPoint(uint node) {
  const DeepNode words = DeepNodes(draw.deep_nodes).at[node + 1U];
  const vec2 rest = unpackSnorm2x16(words.next);
  return ShapedPoint(unpackUnorm2x16(words.name), vec3(unpackSnorm2x16(words.key), rest.x), rest.y);
}

#endif
