// The way of a pixel's light to the host: it is shaded, blended and resolved, mixed with its history, and only then
// tone-mapped. A view skips the steps that it has no use for, and whichever shader runs last presents the pixel: a pass
// of its own would send all the light through memory once more.
//
// Light is linear, and exposed. Its fourth number is the brightness of the part that is unlit, which tone mapping
// leaves as it is. That blends as light does, so dark unlit glass does not let what is behind it past the tone mapping.
#ifndef MYRIAD_OUTPUT_GLSL
#define MYRIAD_OUTPUT_GLSL

#include "myriad/shaders/lighting.glsl"
#include "render/shaders/screen_tiles.glsl"
#include "render/shaders/targets.glsl"
#include "render/shaders/visibility.glsl"

layout(buffer_reference, std430, buffer_reference_align = 8) buffer Lights { uvec2 at[]; };

uvec2 packLight(vec4 light) {
  light = min(light, kLargestHalf);
  return uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba));
}

vec4 unpackLight(uvec2 halves) { return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)); }

uvec2 resolvedSize() { return draw.size / draw.supersampling; }

// Of one of the target's pixels, in a buffer of such planes.
uint resolvedIndex(uint plane, uvec2 position) {
  return (plane * draw.largest_size.y + position.y) * draw.largest_size.x + position.x;
}

// The alpha of a sample in which nothing is drawn.
float backgroundAlpha() { return draw.look.lighting.background == kTransparentBackground ? 0.0 : 1.0; }

// The light is multiplied by the alpha.
void present(uvec2 position, vec4 light, float alpha) {
  if (hasTarget(kLinearTarget))
    imageStore(surface_targets[kEmissiveTarget], targetTexel(position), vec4(min(light.rgb, kLargestHalf), alpha));
  if (!hasTarget(kColorTarget)) return;
  if (alpha > 0.0 && alpha < 1.0) light /= alpha;
  const float unlit = light.a > 0.0 ? min(light.a / brightnessOf(light.rgb), 1.0) : 0.0;
  const vec3 display = mix(myrToneMap(light.rgb), light.rgb, unlit);
  imageStore(color_target, targetTexel(position), vec4(myrLinearToSrgb(display), alpha));
}

// For one of the target's pixels, with all its layers and samples.
void writeResolved(uvec2 position, vec4 light, float alpha) {
  if (draw.resolved == Address(0U)) {
    present(position, light, alpha);
  } else {
    Lights resolved = Lights(draw.resolved);
    resolved.at[resolvedIndex(view_index, position)] = packLight(light);
  }
}

// With one sample, only the tiles that have blended fragments are composed.
bool composesOnlyTiles() { return draw.supersampling == 1U && draw.layers != Address(0U); }

// Stands in the buffer of colours for a sample that is transparent. No light is negative.
const vec4 kTransparentSample = vec4(0.0, 0.0, 0.0, -1.0);

// For a pixel of the visibility buffer. Its alpha is 0 or 1.
void writeShaded(uvec2 position, vec4 light, float alpha) {
  if (draw.colors == Address(0U) ||
      (composesOnlyTiles() && Words(draw.blended_marks).at[blendedMarkOf(position)] == 0U)) {
    writeResolved(position, light, alpha);
  } else {
    Lights colors = Lights(draw.colors);
    colors.at[pixelIndex(position)] = packLight(alpha > 0.0 ? light : kTransparentSample);
  }
}

#endif
