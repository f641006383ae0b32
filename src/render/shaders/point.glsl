// What both pipelines know of a point of a surface before its material is applied.
#ifndef MYRIAD_POINT_GLSL
#define MYRIAD_POINT_GLSL

#include "render/shaders/textures.glsl"

// Vectors are in the mesh's axes, and are interpolated without being normalised, as MikkTSpace has it.
struct Point {
  vec3 normal;
  vec4 tangent;
  vec4 color;
  Uvs uvs;
  mat3 at_rest;  // on the mesh's grid, then the change to the next pixel right and down
  vec3 relative;
  float side;  // 1 if the front is seen, or -1
  uint instance;
  uint material;  // slot
};

// Takes a normal through the transform with these rows. They should be of about unit length.
vec3 carryNormal(mat3 rows, vec3 normal) {
  const mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  const vec3 carried = normal * cofactors;
  return carried * (dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(carried, carried), 1.0e-30));
}

// A material at a point.
struct Finish {
  vec4 base_color;
  vec3 emissive;
  vec3 normal;  // in the mesh's axes
  float metallic;
  float roughness;
  float occlusion;
  float unlit;  // the share that shows its base colour whatever the light
};

#endif
