// How a surface with all its lobes reflects light toward the eye. A clear coat lies over a sheen, and that over the
// metallic-roughness base; each passes on what it does not turn back, so that together they neither lose nor gain.
#ifndef MYRIAD_BRDF_GLSL
#define MYRIAD_BRDF_GLSL

#include "render/light/lobes.glsl"
#include "render/light/surroundings.glsl"
#include "render/light/thin_film.glsl"

// Below this roughness a sheen is a ring too thin to see.
const float kLeastSheenRoughness = 0.15;

struct Brdf {
  vec3 to_eye;
  vec3 normal;
  float roughness;
  myr_Reflector base;  // this and the sheen are as they show through the layers above
  vec3 transmitted;    // the share of the light behind it that comes through
  vec3 along;
  float anisotropy;
  vec3 sheen;
  float sheen_roughness;
  float sheen_albedo;
  vec3 coat_normal;
  float coat_roughness;
  float coat;  // scales its Fresnel term
  float coat_albedo;
};

float brightest(vec3 color) { return max(color.r, max(color.g, color.b)); }

// Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017), with the visibility of Neubelt and Pettineo,
// "Crafting a Next-Gen Material Pipeline for The Order: 1886" (2013); times pi.
float sheenLobe(float roughness, float n_dot_h, float n_dot_l, float n_dot_v) {
  const float power = 0.5 / (roughness * roughness);
  const float fibres = (1.0 + power) * pow(max(1.0 - n_dot_h * n_dot_h, 1.0e-6), power);
  return fibres / max(4.0 * (n_dot_l + n_dot_v - n_dot_l * n_dot_v), 1.0e-4);
}

// A least-squares fit to its integral.
float sheenAlbedo(float roughness, float n_dot_v) {
  const mat4 kFit = mat4(0.3544, -5.7292, 21.7887, -16.0659, 0.5079, 10.0894, -61.2806, 54.5560, -4.7843, 10.1165,
                         42.3933, -55.1607, 2.5865, -9.1483, -9.2342, 19.6496);
  return clamp(myr_bicubic(kFit, roughness / (roughness + max(n_dot_v, 0.03)), roughness), 0.0, 1.0);
}

// The slopes of the facets along the grain and across it.
vec2 anisotropicAlphas(float roughness, float anisotropy) {
  return vec2(mix(myr_alpha(roughness), 1.0, anisotropy * anisotropy), myr_alpha(roughness));
}

// As myr_specular. The directions are along the grain, across it, and along the normal.
float anisotropicLobe(vec2 alphas, vec3 halfway, vec3 to_light, vec3 to_eye) {
  const vec3 stretch = vec3(alphas, 1.0);
  const float spread = dot(halfway / stretch, halfway / stretch);
  const float masking = to_light.z * length(to_eye * stretch) + max(to_eye.z, 0.0) * length(to_light * stretch);
  return 0.5 / (alphas.x * alphas.y * spread * spread * max(masking, 1.0e-4));
}

// The film's colour is that toward the eye, for every light.
void addFilm(inout myr_Reflector base, MyrSurface surface, LobesAt lobes, vec2 albedos, float n_dot_v) {
  const vec3 on_dielectric =
      lobes.factors.specular * filmReflectance(lobes.film_ior, lobes.film_thickness, lobes.factors.dielectric, n_dot_v);
  const vec3 on_metal = filmReflectance(lobes.film_ior, lobes.film_thickness, surface.base_color, n_dot_v);
  const float lost = 1.0 / albedos.x - 1.0;
  const vec3 of_dielectric = on_dielectric * (1.0 + on_dielectric * lost);
  const vec3 fresnel = mix(of_dielectric, on_metal * (1.0 + on_metal * lost), surface.metallic);
  const vec3 diffuse = surface.base_color * (1.0 - surface.metallic) * (1.0 - brightest(of_dielectric) * albedos.x);
  const float share = lobes.iridescence;
  base = myr_Reflector(mix(base.diffuse, diffuse, share), mix(base.head_on, fresnel, share),
                       mix(base.grazing, fresnel, share), mix(base.specular, fresnel * albedos.x, share));
}

Brdf makeBrdf(MyrSurface surface, LobesAt lobes, vec3 to_eye) {
  const Lobes factors = lobes.factors;
  const float n_dot_v = max(dot(surface.normal, to_eye), 0.0);
  Brdf brdf;
  brdf.to_eye = to_eye;
  brdf.normal = surface.normal;
  brdf.roughness = surface.roughness;
  const vec3 along = lobes.along - surface.normal * dot(lobes.along, surface.normal);
  brdf.anisotropy = kHasLobes && dot(along, along) > 1.0e-12 ? factors.anisotropy : 0.0;
  brdf.along = brdf.anisotropy > 0.0 ? normalize(along) : vec3(0.0);
  // Stretched facets hide each other about as even ones of their mean slope do.
  const vec2 alphas = anisotropicAlphas(surface.roughness, brdf.anisotropy);
  const vec2 albedos = myr_specularAlbedos(mix(alphas.y, alphas.x, 0.55), n_dot_v);
  brdf.base = myr_reflector(surface, albedos, factors.dielectric, factors.specular);
  if (kHasLobes && lobes.iridescence > 0.0) addFilm(brdf.base, surface, lobes, albedos, n_dot_v);

  brdf.coat_normal = lobes.coat_normal;
  brdf.coat_roughness = factors.clearcoat_roughness;
  brdf.coat = brdf.coat_albedo = 0.0;
  if (kHasLobes && factors.clearcoat > 0.0) {
    const vec2 of_coat = myr_specularAlbedos(myr_alpha(brdf.coat_roughness), dot(brdf.coat_normal, to_eye));
    brdf.coat = factors.clearcoat;
    brdf.coat_albedo = brdf.coat * (0.04 * (of_coat.x - of_coat.y) + of_coat.y);
  }
  brdf.sheen_roughness = max(factors.sheen_roughness, kLeastSheenRoughness);
  brdf.sheen_albedo = kHasLobes && factors.sheen_color != vec3(0.0) ? sheenAlbedo(brdf.sheen_roughness, n_dot_v) : 0.0;
  brdf.sheen = factors.sheen_color * (1.0 - brdf.coat_albedo);
  const float through = (1.0 - brdf.coat_albedo) * (1.0 - brightest(factors.sheen_color) * brdf.sheen_albedo);
  brdf.base = myr_Reflector(brdf.base.diffuse * through, brdf.base.head_on * through, brdf.base.grazing * through,
                            brdf.base.specular * through);
  brdf.transmitted = brdf.base.diffuse * lobes.transmission;
  if (kMayTransmit) brdf.base.diffuse -= brdf.transmitted;
  return brdf;
}

// Of a light from which a white, matt surface that faces it sends back 1.
vec3 reflectLight(Brdf brdf, vec3 to_light) {
  const vec3 halfway = normalize(to_light + brdf.to_eye + 1.0e-6);
  const float h_dot_v = dot(halfway, brdf.to_eye);
  const vec3 cosines = max(brdf.normal * mat3(halfway, to_light, brdf.to_eye), 0.0);
  float lobe = myr_specular(myr_alpha(brdf.roughness), cosines.x, cosines.y, cosines.z);
  if (kHasLobes && brdf.anisotropy > 0.0) {
    const mat3 axes = mat3(brdf.along, cross(brdf.normal, brdf.along), brdf.normal);
    lobe = anisotropicLobe(anisotropicAlphas(brdf.roughness, brdf.anisotropy), halfway * axes, to_light * axes,
                           brdf.to_eye * axes);
  }
  vec3 reflected = brdf.base.diffuse + myr_fresnel(brdf.base.head_on, brdf.base.grazing, h_dot_v) * lobe;
  if (kHasLobes && brdf.sheen != vec3(0.0))
    reflected += brdf.sheen * sheenLobe(brdf.sheen_roughness, cosines.x, cosines.y, cosines.z);
  reflected *= cosines.y;
  if (kHasLobes && brdf.coat > 0.0) {
    const vec3 on_coat = max(brdf.coat_normal * mat3(halfway, to_light, brdf.to_eye), 0.0);
    reflected +=
        myr_fresnel(vec3(0.04), vec3(1.0), h_dot_v) *
        (brdf.coat * on_coat.y * myr_specular(myr_alpha(brdf.coat_roughness), on_coat.x, on_coat.y, on_coat.z));
  }
  return reflected;
}

// By the split sum of Karis, "Real Shading in Unreal Engine 4" (2013). Anisotropy bends the normal toward the eye,
// along the grain: McAuley, "Rendering the World of Far Cry 4" (2015).
vec3 reflectSurroundings(Brdf brdf) {
  vec3 bent = brdf.normal;
  if (kHasLobes && brdf.anisotropy > 0.0) {
    const vec3 across = cross(brdf.normal, brdf.along);
    const float straight = 1.0 - brdf.anisotropy * (1.0 - clamp(brdf.roughness, 0.0, 1.0));
    bent = normalize(mix(brdf.to_eye - across * dot(across, brdf.to_eye), brdf.normal,
                         max(straight * straight * straight * straight, 1.0e-3)));
  }
  vec3 reflected = (brdf.base.diffuse + brdf.sheen * brdf.sheen_albedo) * surroundings(brdf.normal, 1.0) +
                   brdf.base.specular * surroundings(myr_mirrored(brdf.to_eye, bent, brdf.roughness), brdf.roughness);
  if (kHasLobes && brdf.coat > 0.0) {
    reflected += brdf.coat_albedo *
                 surroundings(myr_mirrored(brdf.to_eye, brdf.coat_normal, brdf.coat_roughness), brdf.coat_roughness);
  }
  return reflected;
}

#endif
