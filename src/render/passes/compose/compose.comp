// A thread for each pixel of the target: blends each sample's layers over it, from the furthest, and averages them.
// It leaves the layers empty for the next frame.
#version 460

#include "render/shaders/hit.glsl"
#include "render/shaders/output.glsl"
#include "render/shaders/shading.glsl"

layout(local_size_x = kShadeTile, local_size_y = kShadeTile) in;

layout(buffer_reference, std430) buffer Layers { uvec2 at[]; };

// Keeps a blended decal that lies in the plane of what is under it.
const float kCoplanarSlack = 1.0e-5;

vec3 blendLayers(uvec2 position, vec3 color) {
  Layers layers = Layers(view.layers);
  const uint index = pixelIndex(position);
  uint count = 0U;
  while (count < kBlendLayers && layers.at[layerIndex(count, index)] != uvec2(0U)) ++count;
  while (count > 0U) {
    const uint place = layerIndex(--count, index);
    const uvec2 layer = layers.at[place];
    layers.at[place] = uvec2(0U);
    if (depthOf(layer) * (1.0 + kCoplanarSlack) < depthOf(loadPixel(position))) continue;
    const vec4 shaded =
        shade(kFullestShader, findHit(layer, rayThrough(position), kFullestShader != kPlainShader).point);
    color = mix(color, shaded.rgb, shaded.a);
  }
  return color;
}

void main() {
  const uvec2 first = gl_GlobalInvocationID.xy * view.supersampling;
  if (any(greaterThanEqual(first, view.size))) return;
  const uint samples = view.supersampling * view.supersampling;
  vec3 sum = vec3(0.0);
  for (uint i = 0U; i < samples; ++i) {
    const uvec2 position = first + uvec2(i % 2U, i / 2U);
    const vec3 color = myrSrgbToLinear(unpackUnorm4x8(Colors(view.colors).at[pixelIndex(position)]).rgb);
    sum += (kFeatures & kBlendFeature) != 0U ? blendLayers(position, color) : color;
  }
  imageStore(color_target, ivec2(gl_GlobalInvocationID.xy), vec4(myrLinearToSrgb(sum / float(samples)), 1.0));
}
