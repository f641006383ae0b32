// Interference in a thin film, summed over the spectrum in closed form: Belcour and Barla, "A Practical Extension to
// Microfacet Theory for the Modeling of Varying Iridescence" (2017).
#ifndef MYRIAD_THIN_FILM_GLSL
#define MYRIAD_THIN_FILM_GLSL

#include "myriad/shaders/lighting.glsl"

// Linear RGB of a wave across the spectrum, for a difference of paths in nanometres and a shift of phase. The eye's
// three curves are the paper's Gaussians, in frequency; the fourth is the second hump of X.
vec3 colorOfWave(float path, vec3 shift) {
  const vec4 kAreas = vec4(0.84659, 1.00022, 1.00112, 0.15387);
  const vec4 kFrequencies = vec4(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3) * 6.2831853;
  const vec4 kDecays = vec4(1.70855e-7, 3.67331e-7, 2.61035e-7, 1.78766e-7);
  const mat3 kRgbFromXyz =
      mat3(3.2404542, -0.969266, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314, 0.041556, 1.0572252);
  const vec4 humps = kAreas * cos(kFrequencies * path + shift.xyzx) * exp(-kDecays * path * path);
  // The curves are of an even spectrum, which is a little redder than sRGB's white.
  return kRgbFromXyz * vec3(humps.x + humps.w, humps.yz) / (kRgbFromXyz * vec3(1.0));
}

vec3 headOnReflectance(vec3 ior, float from) { return (ior - from) * (ior - from) / ((ior + from) * (ior + from)); }

// The Fresnel term of a film that is `thickness` nanometres thick, on something that alone reflects `under` head on.
vec3 filmReflectance(float ior, float thickness, vec3 under, float cosine) {
  // A film of no thickness is air.
  ior = mix(1.0, ior, smoothstep(0.0, 0.03, thickness));
  const float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  const vec3 root = sqrt(clamp(under, 0.0, 0.9999));
  const vec3 under_ior = (1.0 + root) / (1.0 - root);
  const vec3 top = myr_fresnel(headOnReflectance(vec3(ior), 1.0), vec3(0.9999), cosine);
  const vec3 bottom = myr_fresnel(headOnReflectance(under_ior, ior), vec3(1.0), inner_cosine);
  const vec3 shift = 3.14159265 * step(under_ior, vec3(ior)) + 3.14159265;

  const vec3 through = 1.0 - top;
  const vec3 returned = through * through * bottom / (1.0 - top * bottom);
  const float path = 2.0 * ior * thickness * inner_cosine;
  vec3 reflectance = top + returned;
  vec3 strength = returned - through;
  for (float order = 1.0; order <= 2.0; ++order) {
    strength *= sqrt(top * bottom);
    reflectance += 2.0 * strength * colorOfWave(order * path, order * shift);
  }
  return clamp(reflectance, 0.0, 1.0);
}

#endif
