// Shades a pixel's blended layers.
#ifndef MYRIAD_BLENDING_GLSL
#define MYRIAD_BLENDING_GLSL

#include "render/shaders/hit.glsl"
#include "render/shaders/shading.glsl"

layout(buffer_reference, std430) buffer Layers { uvec2 at[]; };

// Keeps a blended decal that lies in the plane of what is under it.
const float kCoplanarSlack = 1.0e-5;

// Returns them as one colour that is multiplied by its alpha. If it `empties` them, they need no clearing.
vec4 blendLayers(uvec2 position, bool empties) {
  Layers layers = Layers(view.layers);
  const uint index = pixelIndex(position);
  uint count = 0U;
  while (count < kBlendLayers && layers.at[layerIndex(count, index)] != uvec2(0U)) ++count;
  vec4 blended = vec4(0.0);
  while (count > 0U) {
    const uint place = layerIndex(--count, index);
    const uvec2 layer = layers.at[place];
    if (empties) layers.at[place] = uvec2(0U);
    if (depthOf(layer) * (1.0 + kCoplanarSlack) < depthOf(loadPixel(position))) continue;
    const Point point = findHit(layer, rayThrough(position), kFullestShader != kPlainShader).point;
    const Finish finish = finishAt(kFullestShader, point);
    blended = mix(blended, vec4(light(point, finish, vec2(position) + 0.5), 1.0), min(finish.base_color.a, 1.0));
  }
  return blended;
}

#endif
