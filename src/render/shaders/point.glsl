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
  vec3 rest_normal;
  vec3 relative;
  float side;  // 1 if the front is seen, or -1
  uint walker;
  uint material;  // slot
};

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
