// A thread for each pixel of the host's attachments: puts in place of its layers one colour for each sample, as halves.
#include "render/passes/compose/attached_depth.glsl"
#include "render/shaders/output.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

void main() {
  selectView(gl_WorkGroupID.z);
  const uvec2 position = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(position, draw.size)) || !blendLayers(position)) return;
  Layers layers = Layers(draw.layers);
  for (uint i = 0U; i < kSamples; ++i) {
    layers.at[layerIndex(i, pixelIndex(position))] = packLight(vec4(blended[i].light.rgb, blended[i].alpha));
  }
}
