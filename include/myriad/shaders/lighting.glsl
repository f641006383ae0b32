// Myriad's lighting: a sun and a sky over glTF's metallic-roughness surface. A host that draws meshes of its own
// beside Myriad's can include this to match them. Colours are linear; directions are of unit length, with +Y up.
//
// In all of Myriad's GLSL, a name that starts with `myr_` is private. The other names here stay, and the structs keep
// their members; a later release may refine what the functions compute.
#ifndef MYRIAD_LIGHTING_GLSL
#define MYRIAD_LIGHTING_GLSL

// The fields of view.h's, but for the exposure: multiply light by exp2 of that before myrToneMap.
struct MyrLighting {
  vec3 sun_direction;
  vec3 sun_color;
  vec3 zenith_color;
  vec3 horizon_color;
  vec3 ground_color;
};

struct MyrSurface {
  vec3 base_color;
  float metallic;
  vec3 emissive;
  float roughness;
  vec3 normal;
  float occlusion;  // the share of the sky's light that reaches it
};

// What is seen in a direction where nothing is drawn.
vec3 myrSky(MyrLighting lighting, vec3 direction) {
  const float level = 1.0 - min(abs(direction.y), 1.0);
  return mix(direction.y > 0.0 ? lighting.zenith_color : lighting.ground_color, lighting.horizon_color,
             level * level * level * level);
}

// The sky, blurred over a hemisphere.
vec3 myr_skyLight(MyrLighting lighting, vec3 direction) {
  const vec3 above = mix(lighting.zenith_color, lighting.horizon_color, 0.4);
  return mix(mix(lighting.ground_color, lighting.horizon_color, 0.1), above, 0.5 + 0.5 * direction.y);
}

// The sky as a surface of this roughness mirrors it. At 1, that is the light on a matt surface that faces that way.
vec3 myr_blurredSky(MyrLighting lighting, vec3 direction, float roughness) {
  return mix(myr_skyLight(lighting, direction), myrSky(lighting, direction), (1.0 - roughness) * (1.0 - roughness));
}

// The slope of its microfacets. A true mirror would show a light as a point that no pixel meets.
float myr_alpha(float roughness) { return clamp(roughness * roughness, 0.01, 1.0); }

// GGX with the height-correlated Smith term (Heitz, "Understanding the Masking-Shadowing Function", 2014), times pi.
float myr_specular(float alpha, float n_dot_h, float n_dot_l, float n_dot_v) {
  const float d = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
  const vec2 cosines = vec2(n_dot_l, n_dot_v);
  return d * d * 0.5 / max(dot(cosines.yx, sqrt(mix(cosines * cosines, vec2(1.0), alpha * alpha))), 1.0e-4);
}

// A cubic in each of two variables.
float myr_bicubic(mat4 factors, float x, float y) {
  return dot(vec4(1.0, x, x * x, x * x * x), factors * vec4(1.0, y, y * y, y * y * y));
}

// The share of even light that such facets send toward the eye in one bounce: if they are white, and if they are black
// but at grazing angles. These are least-squares fits to the integrals, and are within 0.016 and 0.023 of them.
vec2 myr_specularAlbedos(float alpha, float n_dot_v) {
  const mat4 kWhite = mat4(0.9991, -0.0176, -0.9964, 1.1974, 0.2665, -3.4632, 9.8917, -7.6005, 1.1472, -8.1913, 6.2828,
                           1.9504, -3.5875, 17.5815, -23.2509, 8.7588);
  const mat4 kBlack = mat4(0.0004, -0.0563, 0.3444, -0.4867, 0.1111, 0.8874, -4.4995, 5.7228, 1.1828, -1.7818, -0.6488,
                           -3.4867, -0.2873, 0.4261, 5.6948, -3.0735);
  const float cosine = clamp(n_dot_v, 0.03, 1.0);
  const float masking = alpha / (alpha + cosine);
  const float white = min(myr_bicubic(kWhite, masking, alpha), 1.0);
  return vec2(white, clamp(myr_bicubic(kBlack, masking, (1.0 - cosine) * (1.0 - cosine) * (1.0 - cosine)), 0.0, white));
}

// What a surface does with light that leaves it toward the eye.
struct myr_Reflector {
  vec3 diffuse;  // of what the facets let through
  vec3 head_on;  // the two ends of their Fresnel term
  vec3 grazing;
  vec3 specular;  // the share of even light that they mirror
};

// `dielectric` is what its facets reflect head on where they are not metal, and `strength` scales those as a whole.
// Light that bounces more than once is made up for as in Turquin, "Practical Multiple Scattering Compensation for
// Microfacet Models" (2019), so a white surface loses none.
myr_Reflector myr_reflector(MyrSurface surface, vec2 albedos, vec3 dielectric, float strength) {
  const float lost = 1.0 / albedos.x - 1.0;
  const vec3 of_dielectric = strength * (1.0 + dielectric * lost);
  const vec3 of_metal = 1.0 + min(surface.base_color, 1.0) * lost;
  const vec3 head_on = mix(dielectric * of_dielectric, surface.base_color * of_metal, surface.metallic);
  const vec3 grazing = mix(of_dielectric, of_metal, surface.metallic);
  const vec3 turned_back = of_dielectric * (dielectric * (albedos.x - albedos.y) + albedos.y);
  const float through = max(1.0 - max(turned_back.r, max(turned_back.g, turned_back.b)), 0.0);
  return myr_Reflector(surface.base_color * ((1.0 - surface.metallic) * through), head_on, grazing,
                       head_on * (albedos.x - albedos.y) + grazing * albedos.y);
}

// The middle of what a surface mirrors. The rougher it is, the nearer that lies to its normal.
vec3 myr_mirrored(vec3 to_eye, vec3 normal, float roughness) {
  const float alpha = min(roughness * roughness, 1.0);
  return normalize(mix(reflect(-to_eye, normal), normal, alpha * alpha) + 1.0e-12);
}

// Schlick's approximation.
vec3 myr_fresnel(vec3 reflectance, vec3 grazing, float cosine) {
  const float rest = clamp(1.0 - cosine, 0.0, 1.0);
  return mix(reflectance, grazing, rest * rest * rest * rest * rest);
}

// `sunlit` is 0 in shadow, and 1 out of it.
vec3 myrLight(MyrLighting lighting, MyrSurface surface, vec3 to_eye, float sunlit) {
  const vec3 halfway = normalize(lighting.sun_direction + to_eye + 1.0e-6);
  const float n_dot_l = max(dot(surface.normal, lighting.sun_direction), 0.0);
  const float n_dot_v = max(dot(surface.normal, to_eye), 0.0);
  const float n_dot_h = max(dot(surface.normal, halfway), 0.0);

  const float alpha = myr_alpha(surface.roughness);
  const myr_Reflector base = myr_reflector(surface, myr_specularAlbedos(alpha, n_dot_v), vec3(0.04), 1.0);
  const vec3 glint =
      myr_fresnel(base.head_on, base.grazing, dot(halfway, to_eye)) * myr_specular(alpha, n_dot_h, n_dot_l, n_dot_v);
  const vec3 sun = (base.diffuse + glint) * lighting.sun_color * (n_dot_l * sunlit);
  const vec3 mirrored = myr_mirrored(to_eye, surface.normal, surface.roughness);
  const vec3 sky = base.diffuse * myr_skyLight(lighting, surface.normal) +
                   base.specular * myr_blurredSky(lighting, mirrored, surface.roughness);
  return sun + sky * surface.occlusion + surface.emissive;
}

// Keeps base colours as they are under even light, and rolls highlights off to white: Khronos PBR Neutral (2024).
vec3 myrToneMap(vec3 color) {
  const float kReflectance = 0.04;
  const float kKnee = 0.8 - kReflectance;
  const float kBleaching = 0.15;
  const float toe = min(min(color.r, min(color.g, color.b)), 2.0 * kReflectance);
  color -= toe - toe * toe / (4.0 * kReflectance);

  const float peak = max(color.r, max(color.g, color.b));
  if (peak <= kKnee) return color;
  const float rolled = 1.0 - (1.0 - kKnee) * (1.0 - kKnee) / (peak + 1.0 - 2.0 * kKnee);
  return mix(vec3(rolled), color * (rolled / peak), 1.0 / (kBleaching * (peak - rolled) + 1.0));
}

vec3 myrSrgbToLinear(vec3 color) {
  return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

vec3 myrLinearToSrgb(vec3 color) {
  color = clamp(color, 1.0e-9, 1.0);
  return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

#endif
