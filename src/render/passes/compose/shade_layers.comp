// A thread for each blended pixel of a deferred picture: shades its layers, and puts their sum in their
// place: its alpha in the first plane, and its light in the second. A few pixels with many layers take long, so this
// runs beside the shading of what is opaque.
#version 460

#include "render/passes/compose/blending.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

float opaqueDepth(uvec2 position, uint which_sample) { return depthOf(loadPixel(position)); }

void shadeLayers(uvec2 position) {
  if (any(greaterThanEqual(position, draw.size)) || !blendLayers(position) || blended[0].alpha == 0.0) return;
  Layers layers = Layers(draw.layers);
  layers.at[layerIndex(0U, pixelIndex(position))] = uvec2(floatBitsToUint(blended[0].alpha), 0U);
  layers.at[layerIndex(1U, pixelIndex(position))] = packLight(blended[0].light);
}

void main() {
  for (uint i = gl_WorkGroupID.y; i < blendedTileCount(); i += gl_NumWorkGroups.y)
    shadeLayers(enterBlendedTile(i) + gl_LocalInvocationID.xy);
}
