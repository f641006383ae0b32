// Whether a masked or blended surface is there at a point, as the current draw sees it.
#ifndef MYRIAD_OPACITY_GLSL
#define MYRIAD_OPACITY_GLSL

#include "render/shaders/clip_planes.glsl"
#include "render/shaders/view.glsl"
#include "render/textures/alpha.glsl"

const bool kMayBlend = hasAny(kSceneFeatures, kSceneBlend);

uint opacityAt(uint material_slot, Uvs uvs, float vertex_alpha) {
  const uint opacity = opacityAt(material_slot, uvs, vertex_alpha, draw.opaque_alpha);
  return opacity != kTranslucent || (kMayBlend && draw.layers != Address(0U)) ? opacity : kClear;
}

#endif
