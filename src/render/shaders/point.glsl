// What both pipelines know of a point of a surface before its material is applied.
#ifndef MYRIAD_POINT_GLSL
#define MYRIAD_POINT_GLSL

#include "render/shaders/vertices.glsl"
#include "render/textures/textures.glsl"

// What it takes to find a point's UVs from the third set on.
struct MoreUvsAt {
  MoreUvs sets;
  uvec3 corners;
  mat3x2 weights;  // of the second corner and the third, then their change to the next pixel right and down
};

// Vectors are in the mesh's axes, and are interpolated without being normalised, as MikkTSpace has it.
struct Point {
  vec3 normal;
  float spread;        // as spreadOf gives it
  float lost_normals;  // as lostNormalsOf gives them
  vec4 tangent;
  vec4 color;
  Uvs uvs;
  MoreUvsAt more_uvs;
  mat3 at_rest;  // on the mesh's grid, then the change to the next pixel right and down
  vec3 rest_normal;
  vec3 relative;
  vec3 plane;   // the normal of its triangle in the world, of any length and either sign; 0 if it has none
  float bulge;  // as bulgeOf gives it
  float side;   // 1 if the front is seen, or -1
  uint ref;
  uint material;  // slot
};

// The square of how far a normal turns across a pixel, from its changes to the next one right and down.
float spreadOf(vec3 normal, vec3 dx, vec3 dy) {
  return (dot(dx, dx) + dot(dy, dy)) / max(dot(normal, normal), 1.0e-12);
}

// Metres from a point out to the curved surface that its corners' normals imply. `rise` is the weighted sum of each
// corner's normal dotted with the way to that corner. Normals are carried linearly.
float bulgeOf(float rise, vec3 normal) { return rise * inversesqrt(max(dot(normal, normal), 1.0e-30)); }

vec3 bendNormal(Point point, vec3 texel, float strength) {
  if (point.tangent.w == 0.0) return point.normal;
  const vec3 bitangent = cross(point.normal, point.tangent.xyz) * sign(point.tangent.w);
  return mat3(point.tangent.xyz * strength, bitangent * strength, point.normal) * (2.0 * texel - 1.0);
}

// Its UVs, with the given set among them.
Uvs uvsWith(Point point, uint uv_set) {
  if (!kHasMoreUvs || uv_set < 2U) return point.uvs;
  const MoreUvsAt more = point.more_uvs;
  if (!hasSet(more.sets, uv_set)) return Uvs(point.uvs.at.xyxy, point.uvs.dx.xyxy, point.uvs.dy.xyxy);
  const Attribute stream = openSet(more.sets, uv_set);
  const vec2 first = decodeUv(stream, more.corners.x);
  const mat3x2 uv =
      mat2(decodeUv(stream, more.corners.y) - first, decodeUv(stream, more.corners.z) - first) * more.weights;
  return Uvs((first + uv[0]).xyxy, uv[1].xyxy, uv[2].xyxy);
}

// The roughness of a surface whose normals, within a pixel, stray by this mean square.
float widened(float roughness, float variance) {
  const float alpha = roughness * roughness;
  return variance > 0.0 ? sqrt(sqrt(min(alpha * alpha + variance, 1.0))) : roughness;
}

// The square of what a normal map's level has lost.
float lostVariance(Map map, vec4 texel) {
  const float lost = hasAny(map.traits, kLostNormalsMap) ? (1.0 - texel.a) * map.strength : 0.0;
  return lost * lost;
}

// The lobes that the finishes of paint add, each as a share.
struct Topcoat {
  float lacquer;
  float matt;  // the part of that which is
  float pearl;
  float brushed;
  vec3 normal;  // of the lacquer, in the mesh's axes
  vec2 grain;   // along which it is brushed, on the screen
};

const float kGlossRoughness = 0.04;
const float kMattRoughness = 0.6;

float lacquerRoughness(Topcoat coat) {
  return mix(kGlossRoughness, kMattRoughness, coat.matt / max(coat.lacquer, 1.0e-6));
}

// A material at a point.
struct Finish {
  vec4 base_color;
  vec3 emissive;
  vec3 normal;  // in the mesh's axes
  float metallic;
  float roughness;
  float occlusion;
  float unlit;     // the share that shows its base colour whatever the light
  uint lobes;      // the slot of its Lobes, or 0
  float variance;  // of the normals that its level of detail and its map have lost
  float sunlit;    // 0 in a contact shadow
  Topcoat topcoat;
};

Finish plainFinish(vec4 base_color, vec3 normal, float metallic, float roughness) {
  return Finish(base_color, vec3(0.0), normal, metallic, roughness, 1.0, 0.0, 0U, 0.0, 1.0,
                Topcoat(0.0, 0.0, 0.0, 0.0, normal, vec2(0.0)));
}

#endif
