// Myriad's lighting: a sun and a sky over glTF's metallic-roughness surface. A host that draws meshes of its own
// beside Myriad's can include this to match them. Colours are linear; directions are of unit length, with +Y up.
#ifndef MYRIAD_LIGHTING_GLSL
#define MYRIAD_LIGHTING_GLSL

struct MyrSurface {
  vec3 base_color;
  float metallic;
  vec3 emissive;
  float roughness;
  vec3 normal;
};

const vec3 kMyrSunDirection = normalize(vec3(-0.52, 0.62, 0.59));
const vec3 kMyrSunColor = vec3(1.55, 1.38, 1.14);  // what a white surface facing it sends back
const vec3 kMyrZenithColor = vec3(0.16, 0.29, 0.56);
const vec3 kMyrHorizonColor = vec3(0.62, 0.68, 0.76);
const vec3 kMyrGroundColor = vec3(0.13, 0.115, 0.10);

vec3 myrSky(vec3 direction) {
  const float height = 1.0 - pow(1.0 - min(abs(direction.y), 0.999), 4.0);
  return mix(kMyrHorizonColor, direction.y > 0.0 ? kMyrZenithColor : kMyrGroundColor, height);
}

// The sky, blurred over a hemisphere.
vec3 myrSkyLight(vec3 direction) {
  return mix(kMyrGroundColor, mix(kMyrZenithColor, kMyrHorizonColor, 0.3), 0.5 + 0.5 * direction.y);
}

// GGX, with Hammon's fit to the Smith term ("PBR Diffuse Lighting for GGX+Smith Microsurfaces", 2017), times pi.
float myrSpecular(float roughness, float n_dot_h, float n_dot_l, float n_dot_v) {
  const float alpha = max(roughness * roughness, 0.01);
  const float d = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
  return d * d * 0.5 / max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), 1.0e-4);
}

vec3 myrLight(MyrSurface surface, vec3 to_eye) {
  const vec3 halfway = normalize(kMyrSunDirection + to_eye + 1.0e-6);
  const float n_dot_l = max(dot(surface.normal, kMyrSunDirection), 0.0);
  const float n_dot_v = max(dot(surface.normal, to_eye), 0.0);
  const float n_dot_h = max(dot(surface.normal, halfway), 0.0);

  const vec3 diffuse = surface.base_color * (1.0 - surface.metallic);
  const vec3 reflectance = mix(vec3(0.04), surface.base_color, surface.metallic);
  const vec3 fresnel = mix(reflectance, vec3(1.0), pow(clamp(1.0 - dot(halfway, to_eye), 1.0e-4, 1.0), 5.0));
  const vec3 sun = (diffuse + fresnel * myrSpecular(surface.roughness, n_dot_h, n_dot_l, n_dot_v)) * n_dot_l;

  const vec3 mirror = reflect(-to_eye, surface.normal);
  const vec3 reflection = mix(myrSky(mirror), myrSkyLight(mirror), surface.roughness);
  return sun * kMyrSunColor + diffuse * myrSkyLight(surface.normal) + reflectance * reflection + surface.emissive;
}

vec3 myrSrgbToLinear(vec3 color) {
  return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

// Rolls off highlights, then encodes as sRGB.
vec3 myrToDisplay(vec3 color) {
  color = max(color, 1.0e-6);
  color *= inversesqrt(1.0 + color * color);
  return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

#endif
