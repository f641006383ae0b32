// What a model holds: meshes, and a scene of nodes, materials, images, lenses, skins and clips, as in glTF.
// A source and the asset that is built from it have the same contents, with the same indices.
#ifndef MYRIAD_CONTENTS_H
#define MYRIAD_CONTENTS_H

#include <myriad/common.h>

/// Belongs to a source or an asset, as do the names and arrays that it hands out. It never changes.
typedef struct MyrContents MyrContents;

typedef struct MyrContentsInfo {
  uint32_t struct_size;
  uint32_t mesh_count;
  uint32_t node_count;
  uint32_t material_count;
  uint32_t lens_count;
  uint32_t image_count;
  uint32_t skin_count;
  uint32_t clip_count;
  /// Around every vertex that a node shows, in the world, posed as the nodes stand; zero if no node shows any.
  double bounds_min[3];
  double bounds_max[3];
} MyrContentsInfo;

/// Zero is an index like any other, so one that is passed in must set all four of its indices.
typedef struct MyrNode {
  uint32_t struct_size;
  uint32_t parent;  ///< An earlier node, or MYR_NONE.
  uint32_t mesh;    ///< Or MYR_NONE.
  uint32_t lens;    ///< Or MYR_NONE. A camera looks down its node's -Z, with +Y up.
  uint32_t skin;    ///< Or MYR_NONE. Its joints place the mesh, and the node's own transform then does not.
  uint32_t reserved;
  const char* name;
  double parent_from_node[16];   ///< Four columns, as in glTF. Default: the identity.
  MyrTransform world_from_node;  ///< Filled in when a node is read, and ignored when one is passed in.
  /// `parent_from_node` in the parts that a clip replaces: scale, then rotation as a quaternion with w last, then
  /// translation. If a rotation of zero is passed in, they are taken from the matrix; otherwise the matrix is ignored.
  double translation[3];
  float rotation[4];
  float scale[3];
  uint32_t morph_count;        ///< That of its mesh. 0 may be passed in, for weights of 0.
  const float* morph_weights;  ///< Where no clip sets them.
} MyrNode;

typedef struct MyrSkin {
  uint32_t struct_size;
  uint32_t joint_count;
  const char* name;
  const uint32_t* joints;          ///< Nodes.
  const MyrAffine* inverse_binds;  ///< From the mesh to each joint. Default: the identity.
} MyrSkin;

typedef enum MyrProperty {
  MYR_PROPERTY_TRANSLATION = 0,
  MYR_PROPERTY_ROTATION = 1,
  MYR_PROPERTY_SCALE = 2,
  MYR_PROPERTY_MORPH_WEIGHTS = 3,
  MYR_PROPERTY_MAX_ENUM = 0x7FFFFFFF
} MyrProperty;

typedef enum MyrInterpolation {
  MYR_INTERPOLATION_LINEAR = 0,  ///< Spherical, for a rotation.
  MYR_INTERPOLATION_STEP = 1,
  MYR_INTERPOLATION_CUBIC = 2,  ///< Each key has three values: the slope in, its own, and the slope out.
  MYR_INTERPOLATION_MAX_ENUM = 0x7FFFFFFF
} MyrInterpolation;

/// How one property of one node changes over a clip.
typedef struct MyrTrack {
  uint32_t struct_size;
  uint32_t node;
  MyrProperty property;
  MyrInterpolation interpolation;
  uint32_t key_count;  ///< At least 1.
  uint32_t reserved;
  const float* times;   ///< Seconds; they never fall.
  const float* values;  ///< A value is 3 floats, or 4 of a rotation, or as many as the node has morph weights.
} MyrTrack;

typedef struct MyrClip {
  uint32_t struct_size;
  uint32_t track_count;
  const char* name;
  const MyrTrack* tracks;  ///< NULL when a clip is read: see myrGetTrack.
  float duration;          ///< The time of its last key; ignored when a clip is passed in.
  uint32_t reserved;
} MyrClip;

typedef enum MyrAlphaMode {
  MYR_ALPHA_OPAQUE = 0,
  MYR_ALPHA_MASK = 1,
  MYR_ALPHA_BLEND = 2,
  MYR_ALPHA_MAX_ENUM = 0x7FFFFFFF
} MyrAlphaMode;

typedef enum MyrImageKind {
  MYR_IMAGE_COLOR = 0,  ///< sRGB, with linear alpha.
  MYR_IMAGE_DATA = 1,   ///< Four linear channels.
  MYR_IMAGE_MAX_ENUM = 0x7FFFFFFF
} MyrImageKind;

typedef struct MyrImage {
  uint32_t struct_size;
  MyrImageKind kind;
  uint32_t width;  ///< From 1 to 16384, like the height. An asset's are powers of two, up to 8192.
  uint32_t height;
  const char* name;
  const uint8_t* texels;  ///< Four bytes each, in rows from the top. NULL from an asset: see myrReadAssetImage.
} MyrImage;

typedef enum MyrWrap {
  MYR_WRAP_REPEAT = 0,
  MYR_WRAP_CLAMP = 1,
  MYR_WRAP_MIRROR = 2,
  MYR_WRAP_MAX_ENUM = 0x7FFFFFFF
} MyrWrap;

/// An image, as a material lays it on a surface.
typedef struct MyrMap {
  bool present;
  bool nearest;  ///< Magnified without smoothing.
  uint8_t reserved[2];
  uint32_t image;
  uint32_t uv_set;  ///< 0 or 1.
  MyrWrap wrap[2];
  /// Takes a UV to `transform[0] * u + transform[1] * v + transform[2]`. Default: the identity.
  float transform[3][2];
  float strength;  ///< Of a normal or an occlusion map. Default: 1.
} MyrMap;

/// glTF's metallic-roughness material. Colours are linear, and each map multiplies its factor.
/// The factors have no defaults: zero means zero.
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
  bool unlit;
  uint8_t reserved[6];
  MyrMap base_color_map;          ///< This and the emissive map need a colour image; the others, data.
  MyrMap normal_map;              ///< In tangent space, with green up.
  MyrMap metallic_roughness_map;  ///< Roughness in green, metalness in blue.
  MyrMap occlusion_map;           ///< In red.
  MyrMap emissive_map;
} MyrMaterial;

typedef struct MyrLens {
  uint32_t struct_size;
  float vertical_fov;         ///< 0 if orthographic.
  float orthographic_height;  ///< 0 for perspective.
  float near_plane;
  float far_plane;  ///< 0 for none.
  uint32_t reserved;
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
  const float* second_uvs;    ///< Two a vertex, or NULL. They need the first.
  /// Four a vertex, as in glTF, or NULL. If NULL is passed in and a normal map needs them, MikkTSpace's are made.
  const float* tangents;
  uint32_t influences;           ///< Joints a vertex, up to 8; 0 if it has no skin.
  uint32_t morph_count;          ///< Of targets, up to 4,095.
  const uint16_t* joints;        ///< `influences` a vertex: places in the skin of the node that shows it.
  const float* weights;          ///< As many. They are not negative, and are scaled to add up to 1.
  const float* morph_positions;  ///< For each target in turn, the change of each vertex at a weight of 1.
  const float* morph_normals;    ///< The same, or NULL.
} MyrTriangleMesh;

/// Its counts bound the indices that follow. Any thread.
MYR_API MyrResult myrGetContentsInfo(const MyrContents* contents, MyrContentsInfo* info, MyrError* error);
/// The name and the arrays belong to the contents. Any thread.
MYR_API MyrResult myrGetNode(const MyrContents* contents, uint32_t index, MyrNode* node, MyrError* error);
/// The name belongs to the contents. Any thread.
MYR_API MyrResult myrGetMaterial(const MyrContents* contents, uint32_t index, MyrMaterial* material, MyrError* error);
/// The name and the texels belong to the contents. Any thread.
MYR_API MyrResult myrGetImage(const MyrContents* contents, uint32_t index, MyrImage* image, MyrError* error);
/// The name belongs to the contents. Any thread.
MYR_API MyrResult myrGetLens(const MyrContents* contents, uint32_t index, MyrLens* lens, MyrError* error);
/// The name and the arrays belong to the contents. Any thread.
MYR_API MyrResult myrGetSkin(const MyrContents* contents, uint32_t index, MyrSkin* skin, MyrError* error);
/// The name belongs to the contents. Any thread.
MYR_API MyrResult myrGetClip(const MyrContents* contents, uint32_t index, MyrClip* clip, MyrError* error);
/// `index` is below the clip's `track_count`. The arrays belong to the contents. Any thread.
MYR_API MyrResult myrGetTrack(const MyrContents* contents, uint32_t clip, uint32_t index, MyrTrack* track,
                              MyrError* error);

#endif
