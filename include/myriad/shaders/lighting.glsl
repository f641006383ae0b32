// Myriad's lighting: a sun and a sky over glTF's metallic-roughness surface. A host that draws meshes of its own
// beside Myriad's can include this to match them. Colours are linear; directions are of unit length, with +Y up.
//
// In all of Myriad's GLSL, a name that starts with `myr_` is private. The other names here stay, and the structs keep
// their members; a later release may refine what the functions compute.
#ifndef MYRIAD_LIGHTING_GLSL
#define MYRIAD_LIGHTING_GLSL

// The fields of renderer.h's, but for the exposure: multiply light by exp2 of that before myrToneMap.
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

// GGX, with Hammon's fit to the Smith term ("PBR Diffuse Lighting for GGX+Smith Microsurfaces", 2017), times pi.
float myr_specular(float roughness, float n_dot_h, float n_dot_l, float n_dot_v) {
  const float alpha = max(roughness * roughness, 0.01);
  const float d = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
  return d * d * 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 1.0e-4);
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

  const vec3 diffuse = surface.base_color * (1.0 - surface.metallic);
  const vec3 reflectance = mix(vec3(0.04), surface.base_color, surface.metallic);
  const vec3 specular = myr_fresnel(reflectance, vec3(1.0), dot(halfway, to_eye)) *
                        myr_specular(surface.roughness, n_dot_h, n_dot_l, n_dot_v);
  const vec3 sun = (diffuse + specular) * lighting.sun_color * (n_dot_l * sunlit);

  // A rough surface mirrors a blurred sky, and brightens less toward its outline.
  const float gloss = 1.0 - surface.roughness;
  const vec3 mirror = reflect(-to_eye, surface.normal);
  const vec3 reflection = mix(myr_skyLight(lighting, mirror), myrSky(lighting, mirror), gloss * gloss);
  const vec3 sky = diffuse * myr_skyLight(lighting, surface.normal) +
                   myr_fresnel(reflectance, max(reflectance, gloss * gloss), n_dot_v) * reflection;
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
