// A thread for each pixel of the host's attachments: puts in place of its layers one colour for each sample, as halves.
#include "render/passes/compose/attached_depth.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

const float kLargestHalf = 65504.0;

void main() {
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, view.size)) || !blendLayers(position)) return;
  Layers layers = Layers(view.layers);
  for (uint i = 0U; i < kSamples; ++i) {
    const vec4 color = min(blended[i], kLargestHalf);
    layers.at[layerIndex(i, pixelIndex(position))] = uvec2(packHalf2x16(color.rg), packHalf2x16(color.ba));
  }
}
