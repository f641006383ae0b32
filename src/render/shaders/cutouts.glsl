// Masked and blended surfaces. A blended fragment is not drawn with the rest: each pixel keeps its nearest few, in
// order, by a chain of atomics (Liu et al., "FreePipe", 2010), and they are shaded once all that is opaque has been.
#ifndef MYRIAD_CUTOUTS_GLSL
#define MYRIAD_CUTOUTS_GLSL

#include "render/shaders/screen.glsl"
#include "render/shaders/textures.glsl"

// Less than this would change no pixel.
const float kLeastAlpha = 1.0 / 512.0;

void insertLayer(uint index, uint64_t fragment) {
  PixelsToWrite layers = PixelsToWrite(view.layers);
  for (uint layer = 0U; layer < kBlendLayers && fragment != 0U; ++layer) {
    fragment = min(fragment, atomicMax(layers.at[layerIndex(layer, index)], fragment));
  }
}

const uint kClear = 0U;
const uint kTranslucent = 1U;
const uint kSolid = 2U;

uint opacityAt(uint material_slot, Uvs uvs, float vertex_alpha) {
  const Material material = loadMaterial(material_slot);
  if (alphaMode(material) == kOpaqueAlpha) return kSolid;
  float alpha = material.base_color.a * vertex_alpha;
  if ((mapRoles(material) & (1U << kBaseColorRole)) != 0U) {
    alpha *= sampleMap(loadMap(material_slot + mapOffset(material)), uvs).a;
  }
  if (alphaMode(material) == kMaskAlpha) return alpha >= material.alpha_cutoff ? kSolid : kClear;
  if (alpha < kLeastAlpha) return kClear;
  if (alpha >= view.opaque_alpha) return kSolid;
  return view.layers != Address(0U) ? kTranslucent : kClear;
}

#endif
