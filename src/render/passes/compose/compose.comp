// A thread for each pixel of a deferred picture: puts each sample under its shaded layers, and averages them.
#version 460

#include "render/shaders/deep_layers.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

// Leaves the sample's layers empty for the next frame, and adds the share of it that is transparent to `clear`.
vec4 composeSample(uint index, inout float clear) {
  vec4 behind = unpackLight(Lights(draw.colors).at[index]);
  Lights layers = Lights(draw.layers);
  DeepLists lists = DeepLists(draw.deep_lists);
  if (draw.layers != Address(0U) && areDeepListsShared()) lists.at[index] = DeepList(kNoNode, 0U);
  const uvec2 words = draw.layers == Address(0U) ? uvec2(0U) : layers.at[layerIndex(0U, index)];
  const vec4 cover = vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
  if (behind == kTransparentSample) {
    behind = vec4(0.0);
    clear += 1.0 - cover.a;
  }
  if (cover.a == 0.0) return behind;
  const vec4 light = unpackLight(layers.at[layerIndex(1U, index)]);
  layers.at[layerIndex(0U, index)] = layers.at[layerIndex(1U, index)] = uvec2(0U);
  return light + behind * (1.0 - cover);
}

void compose(uvec2 position) {
  const uvec2 first = position * draw.supersampling;
  if (any(greaterThanEqual(first, draw.size))) return;
  const uint samples = draw.supersampling * draw.supersampling;
  vec4 sum = vec4(0.0);
  float clear = 0.0;
  for (uint i = 0U; i < samples; ++i) sum += composeSample(pixelIndex(first + uvec2(i % 2U, i / 2U)), clear);
  writeResolved(position, sum / float(samples), 1.0 - clear / float(samples));
}

void main() {
  if (composesOnlyTiles()) {
    for (uint i = gl_WorkGroupID.y; i < blendedTileCount(); i += gl_NumWorkGroups.y)
      compose(enterBlendedTile(i) + gl_LocalInvocationID.xy);
  } else {
    selectView(gl_WorkGroupID.z);
    compose(gl_GlobalInvocationID.xy);
  }
}
