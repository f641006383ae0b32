// A material shader of the host's. Include this, and define myrMaterial:
//
//   #version 460
//   #include "myriad/shaders/material.glsl"
//
//   layout(set = 1, binding = 0) uniform sampler2D my_stains;
//
//   void myrMaterial(MyrPoint point, inout MyrSurface surface) {
//     surface.base_color *= textureGrad(my_stains, point.uv, point.uv_dx, point.uv_dy).rgb;
//   }
//
// Compile it for Vulkan 1.3: as a compute shader with -DMYR_COMPUTE, and as a fragment shader with -DMYR_FRAGMENT.
// Give textures their derivatives, because a compute shader has none of its own.
//
// This brings in the rest of the shader, which has set 0, the push constants and the specialisation constants. Its
// names are private and may change, but for those here and in lighting.glsl. None will ever start with `my_`, or with
// `MY_`, so a shader whose own globals and macros do compiles with every release.
#ifndef MYRIAD_MATERIAL_GLSL
#define MYRIAD_MATERIAL_GLSL

#include "myriad/shaders/lighting.glsl"

// A point of a surface. `_dx` and `_dy` are changes to the next pixel right and down. It may gain members, so
// never make one with its constructor.
struct MyrPoint {
  vec3 relative;  // in the world, less the camera's position
  vec3 normal;    // in the world, on the side that is seen, before any map; of unit length
  vec4 tangent;   // in the world, as glTF has it; zero if there is none
  vec4 color;     // of the vertices; linear
  vec2 uv;
  vec2 uv_dx;
  vec2 uv_dy;
  vec2 second_uv;
  vec2 second_uv_dx;
  vec2 second_uv_dy;
  vec3 mesh_position;  // at rest, so it stays with the surface however that moves
  vec3 mesh_position_dx;
  vec3 mesh_position_dy;
  vec3 mesh_normal;
  mat3 world_from_mesh;
  vec2 pixel;      // its centre, from the top left
  uint material;   // its index in the asset
  uint user_data;  // the low 32 bits of the instance's
};

// `surface` comes with the asset's material, its maps and the instance's paint. Masks still cut by that material, and
// what it blends is not passed through here.
void myrMaterial(MyrPoint point, inout MyrSurface surface);

#define MYR_HOST_MATERIAL
#if defined(MYR_COMPUTE)
#include "render/passes/shade/shade.glsl"
#elif defined(MYR_FRAGMENT)
#include "render/passes/hardware/forward/host.glsl"
#else
#error Define MYR_COMPUTE or MYR_FRAGMENT
#endif

#endif
