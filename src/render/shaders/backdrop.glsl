// The light of what is opaque, at each level of blur, for glass to refract.
#ifndef MYRIAD_BACKDROP_GLSL
#define MYRIAD_BACKDROP_GLSL

#include "render/shaders/output.glsl"

uint backdropIndex(uint level, uvec2 texel) {
  const uint of_view = kBatched ? view_index * firstBackdropTexel(draw.size, kBackdropLevels) : 0U;
  return of_view + firstBackdropTexel(draw.size, level) + texel.y * backdropSize(draw.size, level).x + texel.x;
}

void storeBackdrop(uint level, uvec2 texel, vec4 light) {
  Lights texels = Lights(draw.backdrop);
  texels.at[backdropIndex(level, texel)] = packLight(light);
}

// Over the texels from `first` on, with these weights along each axis.
vec4 sumBackdrop(uint level, ivec2 first, mat4x2 weights, int count) {
  const uint start = backdropIndex(level, uvec2(0U));
  const ivec2 size = ivec2(backdropSize(draw.size, level));
  vec4 sum = vec4(0.0);
  for (int y = 0; y < count; ++y) {
    for (int x = 0; x < count; ++x) {
      const ivec2 texel = clamp(first + ivec2(x, y), ivec2(0), size - 1);
      sum += unpackLight(Lights(draw.backdrop).at[start + uint(texel.y * size.x + texel.x)]) *
             (weights[x].x * weights[y].y);
    }
  }
  return sum;
}

// `place` is in pixels. The finest level is filtered by a tent, and the others by a quadratic B-spline.
vec4 sampleBackdrop(vec2 place, float blurred_pixels) {
  const float blur = min(0.5 * log2(1.0 + blurred_pixels * blurred_pixels), float(kBackdropLevels - 1U));
  vec4 sum = vec4(0.0);
  [[dont_unroll]] for (uint level = uint(blur); float(level) < blur + 1.0; ++level) {
    const vec2 at = ldexp(place, ivec2(-int(level)));
    const vec2 share = fract(at);
    const vec2 before = level == 0U ? max(0.5 - share, 0.0) : 0.5 * (1.0 - share) * (1.0 - share);
    const vec2 after = level == 0U ? max(share - 0.5, 0.0) : 0.5 * share * share;
    sum += sumBackdrop(min(level, kBackdropLevels - 1U), ivec2(floor(at)) - 1,
                       mat4x2(before, 1.0 - before - after, after, vec2(0.0)), 3) *
           (1.0 - abs(blur - float(level)));
  }
  return sum;
}

#endif
