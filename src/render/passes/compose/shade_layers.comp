// A thread for each blended pixel of a deferred picture: shades its layers, and puts their sum in their
// place: its cover in the first plane, and its light in the second. A few pixels with many layers take long, so this
// runs beside the shading of what is opaque.
#version 460

#include "render/passes/compose/blending.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

float opaqueDepth(uvec2 position, uint which_sample) { return depthOf(loadPixel(position)); }

void shadeLayers(uvec2 position) {
  if (any(greaterThanEqual(position, draw.size)) || !blendLayers(position)) return;
  if (blended[0].cover.a == 0.0 && blended[0].light == vec4(0.0)) return;
  const vec4 cover = max(coverOf(blended[0]), vec4(0.0, 0.0, 0.0, 1.0 / 65535.0));  // never all zero, which is no layer
  Layers layers = Layers(draw.layers);
  layers.at[layerIndex(0U, pixelIndex(position))] = uvec2(packUnorm2x16(cover.rg), packUnorm2x16(cover.ba));
  layers.at[layerIndex(1U, pixelIndex(position))] = packLight(blended[0].light);
}

void main() {
  for (uint i = gl_WorkGroupID.y; i < blendedTileCount(); i += gl_NumWorkGroups.y)
    shadeLayers(enterBlendedTile(i) + gl_LocalInvocationID.xy);
}
