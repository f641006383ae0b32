// What a model holds: meshes, and a scene of nodes, materials and lenses, as in glTF.
// A source and the asset that is built from it have the same contents, with the same indices.
#ifndef MYRIAD_CONTENTS_H
#define MYRIAD_CONTENTS_H

#include <myriad/common.h>

/// Belongs to a source or an asset, as do the names and arrays that it hands out. Any number of threads may read it.
typedef struct MyrContents MyrContents;

typedef struct MyrContentsInfo {
  uint32_t struct_size;
  uint32_t mesh_count;
  uint32_t node_count;
  uint32_t material_count;
  uint32_t lens_count;
  double bounds_min[3];  ///< Around every vertex that a node shows, in the world; zero if no node shows any.
  double bounds_max[3];
} MyrContentsInfo;

typedef struct MyrNode {
  uint32_t struct_size;
  uint32_t parent;  ///< An earlier node, or MYR_NONE.
  uint32_t mesh;    ///< Or MYR_NONE.
  uint32_t lens;    ///< Or MYR_NONE. A camera looks down its node's -Z, with +Y up.
  const char* name;
  double parent_from_node[16];   ///< Four columns, as in glTF. Default: the identity.
  MyrTransform world_from_node;  ///< Filled in when a node is read, and ignored when one is passed in.
} MyrNode;

typedef enum MyrAlphaMode {
  MYR_ALPHA_OPAQUE = 0,
  MYR_ALPHA_MASK = 1,
  MYR_ALPHA_BLEND = 2,
  MYR_ALPHA_MAX_ENUM = 0x7FFFFFFF
} MyrAlphaMode;

/// glTF's metallic-roughness factors. Colours are linear.
typedef struct MyrMaterial {
  uint32_t struct_size;
  MyrAlphaMode alpha_mode;
  const char* name;
  float base_color[4];
  float emissive[3];
  float metallic;
  float roughness;
  float alpha_cutoff;
  bool double_sided;
} MyrMaterial;

typedef struct MyrLens {
  uint32_t struct_size;
  float vertical_fov;         ///< 0 if orthographic.
  float orthographic_height;  ///< 0 for perspective.
  float near_plane;
  float far_plane;  ///< 0 for none.
  const char* name;
} MyrLens;

/// An ordinary indexed mesh, in tightly packed arrays. Triangles run counter-clockwise, seen from the front.
typedef struct MyrTriangleMesh {
  uint32_t struct_size;
  uint32_t vertex_count;
  uint32_t triangle_count;
  uint32_t material;  ///< Of every triangle, if `materials` is NULL.
  const char* name;
  double origin[3];           ///< Positions are relative to this, so that distant coordinates keep their detail.
  const float* positions;     ///< Three a vertex.
  const float* normals;       ///< Three a vertex. If NULL is passed in, smooth normals are made.
  const float* uvs;           ///< Two a vertex, or NULL.
  const uint8_t* colors;      ///< Four a vertex, sRGB with linear alpha, or NULL.
  const uint32_t* indices;    ///< Three a triangle.
  const uint32_t* materials;  ///< One a triangle, or NULL.
} MyrTriangleMesh;

MYR_API MyrResult myrGetContentsInfo(const MyrContents* contents, MyrContentsInfo* info, MyrError* error);
MYR_API MyrResult myrGetNode(const MyrContents* contents, uint32_t index, MyrNode* node, MyrError* error);
MYR_API MyrResult myrGetMaterial(const MyrContents* contents, uint32_t index, MyrMaterial* material, MyrError* error);
MYR_API MyrResult myrGetLens(const MyrContents* contents, uint32_t index, MyrLens* lens, MyrError* error);

#endif
