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
// To cut surfaces out, define MYR_CUTS_OUT before the include, and myrCutsOut after it. To move vertices, define
// MYR_MOVES_VERTICES and myrDisplacement. Both hold in shadows, depth and motion vectors, and for what is blended.
// A shader that does either is a shaping one, and only it needs the last two codes below.
//
// CMake's myriad_add_materials compiles it. By hand, compile it for Vulkan 1.3 once for each code of MyrShaderDesc:
//
//   compute_code    as a compute shader, with -DMYR_COMPUTE
//   fragment_code   as a fragment shader, with -DMYR_FRAGMENT
//   vertex_code     as a vertex shader, with -DMYR_VERTEX
//   depth_code      as a fragment shader, with -DMYR_DEPTH
//
// Give textures their derivatives or their level, because only a fragment shader has any of its own.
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
  vec2 pixel;      // its centre, from the top left of its view; in a shadow, that of a texel
  uint material;   // its index in the asset
  uint user_data;  // the low 32 bits of the instance's
  vec4 values[2];  // the instance's MyrValues
};

// A place on a mesh. It has no normal and no UVs, since those differ across a seam, which would then open. It may gain
// members too.
struct MyrVertex {
  vec3 mesh_position;  // at rest
  mat3 world_from_mesh;
  vec3 origin;  // of the mesh, in the world
  uint user_data;
  vec4 values[2];
  // Motion vectors ask where it was a frame ago. All the above is then of that frame, and so should the shader's own
  // resources be.
  bool is_previous;
};

// `surface` comes with the asset's material, its maps and the instance's paint. Masks still cut by that material, and
// what it blends is not passed through here.
void myrMaterial(MyrPoint point, inout MyrSurface surface);

#ifdef MYR_CUTS_OUT
// Whether the surface is not there at this point.
bool myrCutsOut(MyrPoint point);
#endif

#ifdef MYR_MOVES_VERTICES
// How far the place moves, in the mesh's axes, before any pose or wind. Normals follow by themselves, so it should be
// continuous.
vec3 myrDisplacement(MyrVertex vertex);
#endif

#define MYR_HOST_MATERIAL
#if defined(MYR_COMPUTE)
#include "render/passes/shade/shade.glsl"
#elif defined(MYR_FRAGMENT)
#include "render/passes/hardware/forward/host.glsl"
#elif defined(MYR_VERTEX)
#include "render/passes/hardware/forward/vertex.glsl"
#elif defined(MYR_DEPTH)
#include "render/passes/hardware/shaped/depth.glsl"
#else
#error Define MYR_COMPUTE, MYR_FRAGMENT, MYR_VERTEX or MYR_DEPTH
#endif

#endif
