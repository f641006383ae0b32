// A thread for each pixel: marks where in the cascades its shadow will be looked up, at each level of their pyramid.
// Casters are culled against these marks (Bittner et al., "Shadow Caster Culling for Efficient Shadow Mapping", 2011).
#version 460

#include "render/shaders/deep_layers.glsl"
#include "render/shaders/pyramid.glsl"
#include "render/shadows/sunlight.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// A marked texel is as far away as can be, so nothing is behind it.
void mark(uint cascade, uvec2 place) {
  Texels receivers = Texels(draw.shadows.receivers);
  for (uint level = kReceiverLevel; level < kPyramidLevels; ++level) {
    const uvec2 texel = place >> (level + kPyramidBaseShift);
    const uint index = texelIndex(draw.shadows.receiver_levels[level], casterView(cascade), texel);
    if (receivers.at[index] == 0.0) return;  // whoever marked it marks those above
    receivers.at[index] = 0.0;
  }
}

void markReceiver(Ray ray, float depth) {
  const float size = float(draw.shadows.size);
  const float place = myrCascadeAt(view.cascade_depths, viewDepth(depth));
  for (uint cascade = uint(place); float(cascade) < min(place + 1.0, float(kCascadeCount)); ++cascade) {
    const vec2 texel = clamp(myrToCascade(cascade, size, pointAlong(ray, depth)).xy, 0.0, size - 1.0);
    mark(cascade, uvec2(texel));
  }
}

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size))) return;
  const Ray ray = rayThrough(position);
  const float opaque = depthOf(loadPixel(position));
  if (opaque > 0.0 && !viewHas(kViewBlendedOnly)) markReceiver(ray, opaque);
  if (draw.layers == Address(0U)) return;
  for (uint layer = 0U; layer < kNearLayers; ++layer) {
    const float depth = depthOf(PixelsToRead(draw.layers).at[layerIndex(layer, pixelIndex(position))]);
    if (depth <= opaque) break;
    markReceiver(ray, depth);
  }
  if (AllDeepCounts(draw.deep_counts).all.any == 0U) return;
  for (uint node = DeepLists(draw.deep_lists).at[pixelIndex(position)].first; node != kNoNode;) {
    const DeepNode deep = DeepNodes(draw.deep_nodes).at[node];
    if (uintBitsToFloat(deep.key) > opaque) markReceiver(ray, uintBitsToFloat(deep.key));
    node = deep.next;
  }
}
