// How a pixel's layers of glass shift and blur what is opaque behind them. It is looked up on the screen, where the ray
// would leave each volume, so layers that lie further back are tinted but stay in place.
#ifndef MYRIAD_REFRACTION_GLSL
#define MYRIAD_REFRACTION_GLSL

#include "render/shaders/backdrop.glsl"
#include "render/shaders/shading.glsl"

// Rough glass blurs as if what is behind it were further away by this share.
const float kBackdropGap = 0.08;

// Lengths are in pixels.
struct Refraction {
  float share;  // of the light that comes through all the layers; the rest passes straight through their holes
  vec2 shift;   // of green
  vec2 fringe;  // from there to blue, and from red to there
  float blur;
  float depth;  // of the nearest glass
};

const Refraction kNoRefraction = Refraction(0.0, vec2(0.0), vec2(0.0), 0.0, 0.0);

vec2 placeOnScreen(vec3 relative) {
  const vec4 clip = view.clip_from_relative * vec4(relative, 1.0);
  return 0.5 * clip.xy / max(clip.w, 1.0e-6) * vec2(draw.size);
}

vec2 shiftThrough(vec3 relative, vec3 direction, vec3 normal, float ior, float thickness) {
  return placeOnScreen(relative + refract(direction, normal, 1.0 / max(ior, 1.0)) * thickness) -
         placeOnScreen(relative);
}

// `share` is of the light that comes through this layer.
void addGlass(inout Refraction refraction, Point point, MyrSurface surface, Volume volume, float share, float depth) {
  const vec3 direction = isOrthographic() ? view.eye.forward : normalize(point.relative);
  const vec3 normal = faceforward(surface.normal, direction, surface.normal);
  if (volume.thickness > 0.0) {
    // KHR_materials_dispersion gives the indices of red and blue.
    const float spread = 0.025 * (volume.ior - 1.0) * volume.dispersion;
    const vec2 shift = shiftThrough(point.relative, direction, normal, volume.ior, volume.thickness);
    refraction.shift += shift;
    if (spread > 0.0)
      refraction.fringe +=
          shiftThrough(point.relative, direction, normal, volume.ior + spread, volume.thickness) - shift;
  }
  // A facet turns a ray by its tilt, times the index less one, at each of two faces.
  const float angle = surface.roughness * surface.roughness * clamp(2.0 * (volume.ior - 1.0), 0.0, 2.0);
  const float pixels_per_radian = isOrthographic() ? float(draw.size.y) : view.eye.pixels_per_metre;
  refraction.blur = length(vec2(refraction.blur, angle * kBackdropGap * pixels_per_radian));
  refraction.share = mix(share, 1.0, refraction.share);
  refraction.depth = max(refraction.depth, depth);
}

bool bendsLight(Refraction refraction) {
  return refraction.share > 0.0 && (refraction.shift != vec2(0.0) || refraction.blur > 0.25);
}

// `place` is where green comes from.
vec4 refractedLight(Refraction refraction, vec2 place) {
  vec4 light = vec4(0.0);
  const uint count = refraction.fringe == vec2(0.0) ? 1U : 3U;
  [[dont_unroll]] for (uint i = 0U; i < count; ++i) {
    const vec2 own = place + refraction.fringe * (count == 1U ? 0.0 : float(i) - 1.0);
    const vec4 found = sampleBackdrop(clamp(own, vec2(0.0), vec2(draw.size)), refraction.blur);
    light = mix(light, found, count == 1U ? bvec4(true) : equal(uvec4(i), uvec4(0U, 1U, 2U, 1U)));
  }
  return light;
}

#endif
