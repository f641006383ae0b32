// Shows one channel of a material in place of its light.
#ifndef MYRIAD_CHANNELS_GLSL
#define MYRIAD_CHANNELS_GLSL

#include "render/light/lobes.glsl"

// Colours are linear. The rest are numbers, which the picture is to hold as they are.
vec3 channelOf(MyrSurface surface, LobesAt lobes) {
  switch (draw.look.channel) {
    case kBaseColorChannel:
      return surface.base_color;
    case kEmissiveChannel:
      return surface.emissive;
    case kSheenChannel:
      return lobes.factors.sheen_color;
    case kNormalChannel:
      return myrSrgbToLinear(0.5 * surface.normal + 0.5);
  }
  float number = lobes.transmission;
  if (draw.look.channel == kRoughnessChannel) number = surface.roughness;
  if (draw.look.channel == kMetallicChannel) number = surface.metallic;
  if (draw.look.channel == kOcclusionChannel) number = surface.occlusion;
  if (draw.look.channel == kClearcoatChannel) number = lobes.factors.clearcoat;
  return myrSrgbToLinear(vec3(number));
}

// As light that is unlit; see output.glsl.
vec4 showChannel(MyrSurface surface, LobesAt lobes) {
  const vec3 shown = clamp(channelOf(surface, lobes), 0.0, 1.0);
  return vec4(shown, brightnessOf(shown));
}

#endif
