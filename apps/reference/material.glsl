// A fragment's material, with the hardware's own derivatives and a real sampler for each map.

struct Map {
  vec4 linear;
  vec2 offset;
  float strength;  // 0 if there is no map
  uint uv_set;
};

// As in reference_materials.cpp.
layout(set = 1, binding = 0, std140) uniform Material {
  vec4 base_color;
  vec3 emissive;
  float metallic;
  float roughness;
  float alpha_cutoff;  // negative if it is blended
  uint unlit;
  uint index;
  Map maps[7];
  vec3 absorption;     // for each metre of its volume
  float transmission;  // 0 unless it is glass
  float thickness;
  uint widens;  // whether curvature counts as roughness
}
material;
layout(set = 1, binding = 1) uniform sampler2D images[7];

layout(location = 0) in vec3 relative;
layout(location = 1) in vec4 linear_color;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec3 mesh_normal;
layout(location = 4) in vec4 mesh_tangent;
layout(location = 5) flat in mat3 world_from_mesh_normal;
layout(location = 8) in mat3x4 more_uvs;
layout(location = 11) flat in float mesh_scale;

layout(constant_id = 1) const bool kHasMoreUvs = false;

vec4 sampleMap(Map map, sampler2D image) {
  if (map.strength == 0.0) return vec4(1.0);
  const vec4 pair = kHasMoreUvs && map.uv_set >= 2U ? more_uvs[map.uv_set / 2U - 1U] : uvs;
  return texture(image, mat2(map.linear) * (map.uv_set % 2U == 0U ? pair.xy : pair.zw) + map.offset);
}

vec4 baseColor() { return material.base_color * linear_color * sampleMap(material.maps[0], images[0]); }

float transmission() { return material.transmission * sampleMap(material.maps[5], images[5]).r; }

// The share of the fragment that a surface with this alpha covers.
float coverage(float alpha) {
  return material.alpha_cutoff >= 0.0 ? step(material.alpha_cutoff, alpha) : min(alpha, 1.0);
}

// The share of light that it stops, whatever its colour.
float opacity(float alpha) { return coverage(alpha) * (1.0 - transmission()); }
