// A thread for each blended pixel of the host's attachments: puts in place of its layers their sum for each sample.
#include "render/passes/compose/attached_depth.glsl"
#include "render/passes/compose/flat_layers.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void flatten(uvec2 position) {
  if (any(greaterThanEqual(position, draw.size)) || !blendLayers(position)) return;
  Layers layers = Layers(draw.layers);
  for (uint i = 0U; i < kSamples; ++i) {
    layers.at[layerIndex(i, pixelIndex(position))] = kMayTransmit
                                                         ? packTinted(blended[i].light.rgb, blended[i].cover.rgb)
                                                         : packLight(vec4(blended[i].light.rgb, blended[i].cover.a));
  }
}

void main() {
  for (uint i = gl_WorkGroupID.y; i < blendedTileCount(); i += gl_NumWorkGroups.y)
    flatten(enterBlendedTile(i) + gl_LocalInvocationID.xy);
}
